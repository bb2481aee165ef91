#pragma once

#include <cstdint>

namespace wb::emulator::isa {

enum class VectorUnit : uint8_t { None, Avx2, Avx512 };

/// The widest that this processor has. Tests lower it to reach the code for other processors.
VectorUnit& vectorUnit();

}  // namespace wb::emulator::isa
