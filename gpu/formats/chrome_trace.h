#pragma once

#include "gpu/formats/import/chrome_event.h"
#include "gpu/model/result.h"
#include "gpu/platform/files.h"

// Chrome trace JSON as Warpboard writes it: PyTorch's categories, for Perfetto and other tools, plus what it takes to
// read the same traces back.
namespace wb {

struct TitledVariant {
  std::string title;
  const Variant* variant;
};

/// `about`, a TimedResult, lends its origin, GPU, date and code. Writes the spans that touch `range`, and no name that
/// only others have; so a part of a run goes without the code.
void writeChromeTrace(const Result& about, const std::string& title, const std::vector<TitledVariant>& variants,
                      Interval range, const ByteSink& write);

struct OwnSpan {
  std::uint32_t variant;
  std::uint32_t index;
  Span span;
};
OwnSpan ownSpanOf(const ChromeEvent& event);
Result resultFromChromeTrace(std::string_view description, std::vector<OwnSpan> spans);

}  // namespace wb
