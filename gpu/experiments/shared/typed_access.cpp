#include "gpu/experiments/shared/typed_access.h"

#include "gpu/base/text.h"

namespace wb {

std::vector<Parameter> accessParameters(std::vector<Parameter::Position> examples) {
  Parameter block =
      Parameter::choice("block", phrase("Block shape"),
                        {{"32x8", "32 × 8"}, {"16x16", "16 × 16"}, {"8x32", "8 × 32"}, {"4x64", "4 × 64"}});
  block.recordEveryPosition = false;
  return {Parameter::expression("index", phrase("Index"), std::move(examples)),
          Parameter::choice("bytes", phrase("Element"),
                            {{"4", "4 B (float)"}, {"8", "8 B (double)"}, {"16", "16 B (float4)"}}),
          block};
}

WarpAccess accessOf(MemorySpace space, const Settings& settings) {
  return parseAccess(space, settings.at("index"), std::stoi(settings.at("bytes")), std::stoi(settings.at("block")));
}

}  // namespace wb
