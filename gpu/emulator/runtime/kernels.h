#pragma once

#include <unordered_map>

#include "gpu/emulator/runtime/scheduler.h"
#include "gpu/emulator/runtime/session.h"
#include "gpu/emulator/runtime/work.h"

namespace wb::emulator {

struct Kernel {
  const void* hostFunction = nullptr;
  KernelId id = 0;
  KernelInfo info;
  std::vector<std::string> parameterNames;
  int registers = 0;
  std::uint64_t maxDynamicShared = 0;
};

/// The program's kernels and device variables, by their addresses on the host. Methods throw CallFailure.
class Kernels {
 public:
  Kernels(Session& running, Device& device, Scheduler& scheduler)
      : session_(running), device_(device), scheduler_(scheduler) {}

  void registerName(const void* onHost, size_t unit, const char* mangledName) { names_[onHost] = {unit, mangledName}; }
  void registerManaged(void** pointer, size_t unit, const char* mangledName);
  /// Points the host's managed variables at their memory.
  void placeManaged();

  [[nodiscard]] bool isRegistered(const void* onHost) const { return names_.contains(onHost); }
  Kernel& kernel(const void* function);
  const AllocationInfo& symbol(const void* variable);

  [[nodiscard]] int maxThreadsOf(const Kernel& kernel) const;
  [[nodiscard]] int residentBlocks(const Kernel& kernel, int threads, std::uint64_t dynamicSharedBytes) const;
  void allowDynamicShared(Kernel& kernel, int bytes) const;
  KernelWork checked(const bridge::KernelCall& call, const SourceLine& source);

 private:
  struct Name {
    size_t unit;
    const char* mangled;
  };
  ModuleId moduleOf(size_t unit);
  void requireShape(const Launch& launch) const;
  void requireResources(const Kernel& kernel, const Launch& launch, std::uint64_t dynamicSharedBytes) const;

  Session& session_;
  Device& device_;
  Scheduler& scheduler_;
  std::vector<ModuleId> modules_;  ///< By unit. Empty until one is needed.
  std::unordered_map<const void*, Name> names_;
  std::unordered_map<const void*, Kernel> kernels_;
  std::vector<std::pair<void**, Name>> unplaced_;
};

}  // namespace wb::emulator
