#pragma once

#include <array>
#include <mutex>
#include <unordered_map>

#include "gpu/emulator/runtime/user_files.h"
#include "gpu/platform/files.h"

struct Dwarf;

namespace wb::emulator {

struct CallSite {
  SourceLine source;       ///< The innermost line of the user's; unknown when there is none.
  bool byLibrary = false;  ///< Thrust, CUB or the like stands between that line and here.
};

/// The instructions that a thread is in, innermost first.
struct CallStack {
  std::array<std::uintptr_t, 96> addresses;
  size_t depth = 0;
  std::uintptr_t interruptedAt = 0;  ///< The stack pointer when a signal came, if one did.

  /// Allocates nothing, so a signal handler may call it.
  static CallStack here();
};

/// Finds the user's line from the program's debug information. Any thread may use it.
class CallSites {
 public:
  explicit CallSites(const UserFiles& files);
  CallSite of(const CallStack& stack);

 private:
  CallSite resolve(std::uintptr_t offset);

  const UserFiles& files_;
  std::mutex mutex_;
  Descriptor executable_;
  Dwarf* debug_ = nullptr;
  std::uintptr_t loadedAt_ = 0, bytes_ = 0;
  std::unordered_map<std::uintptr_t, CallSite> known_;
};

}  // namespace wb::emulator
