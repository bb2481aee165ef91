#include "gpu/catalogue/trace_presentation.h"

#include "gpu/analysis/overlap.h"
#include "gpu/experiments/shared/spec.h"

namespace wb {

void presentTrace(const Result& result, Presentation& p) {
  p.title = result.title;
  p.picture("timeline", say("Timeline"), {timelineOf(result)});
}

}  // namespace wb
