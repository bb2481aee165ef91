#pragma once

#include <string_view>

namespace wb {

class Lab;

/// An experiment's CUDA half.
struct Program {
  void (*run)(Lab&);
  const void* stampSymbol;
};

/// Generated from the registry in gpu/experiments/CMakeLists.txt.
Program programOf(std::string_view experimentId);

}  // namespace wb
