#pragma once

#include "gpu/experiments/experiment.h"

// The controls that coalescing and bank-conflicts share: an index expression, an element size and a block shape.
namespace wb {

std::vector<Parameter> accessParameters(std::vector<Parameter::Position> examples);
WarpAccess accessOf(MemorySpace space, const Settings& settings);

template <MemorySpace Space>
Series laneInputs(const Settings& settings) {
  const LaneIndices indices = accessOf(Space, settings).indices;
  return {{"lanes", {indices.begin(), indices.end()}}};
}

}  // namespace wb
