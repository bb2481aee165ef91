#include "gpu/emulator/adaptor/bridge.h"

// What code compiled with -fsanitize=thread calls before its loads and stores, and in place of its atomics. They are
// linked into the program itself, so that the usual case costs a direct call and one comparison.

using wb::emulator::bridge::noteHostAccess;

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)
#define WB_ACCESS_HOOKS(kind, bytes, deliberate)                                              \
  void __tsan_##kind##read##bytes(void* at) { noteHostAccess(at, bytes, false, deliberate); } \
  void __tsan_##kind##write##bytes(void* at) { noteHostAccess(at, bytes, true, deliberate); }

#define WB_SIZE_HOOKS(bytes) \
  WB_ACCESS_HOOKS(, bytes, false) WB_ACCESS_HOOKS(unaligned_, bytes, false) WB_ACCESS_HOOKS(volatile_, bytes, true)

#define WB_CHANGE_HOOK(bits, name, builtin)                                                                            \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* at, std::uint##bits##_t value, int) { \
    noteHostAccess(at, sizeof value, false, true);                                                                     \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                                                       \
  }

#define WB_SWAP_HOOK(bits, strength)                                                                          \
  bool __tsan_atomic##bits##_compare_exchange_##strength(                                                     \
      volatile std::uint##bits##_t* at, std::uint##bits##_t* expected, std::uint##bits##_t value, int, int) { \
    noteHostAccess(at, sizeof value, false, true);                                                            \
    return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);       \
  }

#define WB_ATOMIC_HOOKS(bits)                                                                          \
  std::uint##bits##_t __tsan_atomic##bits##_load(const volatile std::uint##bits##_t* at, int) {        \
    noteHostAccess(at, sizeof *at, false, true);                                                       \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                      \
  }                                                                                                    \
  void __tsan_atomic##bits##_store(volatile std::uint##bits##_t* at, std::uint##bits##_t value, int) { \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                                     \
  }                                                                                                    \
  WB_CHANGE_HOOK(bits, exchange, __atomic_exchange_n)                                                  \
  WB_CHANGE_HOOK(bits, fetch_add, __atomic_fetch_add)                                                  \
  WB_CHANGE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                                  \
  WB_CHANGE_HOOK(bits, fetch_and, __atomic_fetch_and)                                                  \
  WB_CHANGE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                    \
  WB_CHANGE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                                  \
  WB_CHANGE_HOOK(bits, fetch_nand, __atomic_fetch_nand)                                                \
  WB_SWAP_HOOK(bits, strong)                                                                           \
  WB_SWAP_HOOK(bits, weak)

extern "C" {
WB_SIZE_HOOKS(1)
WB_SIZE_HOOKS(2)
WB_SIZE_HOOKS(4)
WB_SIZE_HOOKS(8)
WB_SIZE_HOOKS(16)
WB_ATOMIC_HOOKS(8)
WB_ATOMIC_HOOKS(16)
WB_ATOMIC_HOOKS(32)
WB_ATOMIC_HOOKS(64)

void __tsan_read_range(void* at, std::size_t bytes) { noteHostAccess(at, bytes, false); }
void __tsan_write_range(void* at, std::size_t bytes) { noteHostAccess(at, bytes, true); }
void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}
void __tsan_init() {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses, readability-identifier-naming)
