#include "gpu/engine/version.h"

#include "gpu/base/text.h"
#include "gpu/experiments/experiment.h"
#include "gpu/protocol/protocol.h"

namespace wb {

const std::string& version() {
  static const std::string text = [] {
    unsigned long digest = kProtocolRevision;
    for (const Experiment& experiment : catalogue()) digest ^= std::stoul(experiment.fingerprint(), nullptr, 16);
    return fmt::format("{} ({:08x})", WARPBOARD_VERSION, digest);
  }();
  return text;
}

}  // namespace wb
