#include "gpu/emulator/isa/vector_unit.h"

namespace wb::emulator::isa {

VectorUnit& vectorUnit() {
  static VectorUnit unit = [] {
#ifdef __x86_64__
    __builtin_cpu_init();  // A program's static constructors may get here before the C runtime's.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
      const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
      return wide ? VectorUnit::Avx512 : VectorUnit::Avx2;
    }
#endif
    return VectorUnit::None;
  }();
  return unit;
}

}  // namespace wb::emulator::isa
