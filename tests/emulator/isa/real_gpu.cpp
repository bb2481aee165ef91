#include "tests/emulator/isa/real_gpu.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <utility>

#include "gpu/base/errors.h"

namespace wb::test::isa {

template <typename... Arguments>
void RealGpu::call(const char* function, Arguments... arguments) const {
  auto* const entry = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver_, function));
  if (const int status = entry == nullptr ? -1 : entry(arguments...))
    throw RunError(fmt::format("{} failed with {}", function, status));
}

std::unique_ptr<RealGpu> RealGpu::open() {
  auto gpu = std::make_unique<RealGpu>();
  gpu->driver_ = dlopen("libcuda.so.1", RTLD_NOW);
  if (gpu->driver_ == nullptr) return nullptr;
  constexpr int kCapabilityMajor = 75;
  int major = 0;
  try {
    gpu->call("cuInit", 0U);
    gpu->call("cuDeviceGetAttribute", &major, kCapabilityMajor, 0);
  } catch (const RunError&) {
    return nullptr;
  }
  if (major < 9) return nullptr;
  void* context = nullptr;
  gpu->call("cuDevicePrimaryCtxRetain", &context, 0);
  gpu->call("cuCtxSetCurrent", context);
  gpu->call("cuMemAlloc_v2", &gpu->inputs_, 8 * kSamples * kInputs);
  gpu->call("cuMemAlloc_v2", &gpu->results_, 8 * kSamples * kResults);
  return gpu;
}

std::string RealGpu::name() const {
  std::array<char, 100> text{};
  call("cuDeviceGetName", text.data(), static_cast<int>(text.size()), 0);
  return text.data();
}

Words RealGpu::run(const Case& each) {
  if (each.ptx != ptx_) {
    if (module_ != nullptr) call("cuModuleUnload", std::exchange(module_, nullptr));
    call("cuModuleLoadData", &module_, each.ptx.c_str());
    ptx_ = each.ptx;
  }
  void* kernel = nullptr;
  call("cuModuleGetFunction", &kernel, module_, each.kernel.c_str());
  const Words inputs = each.inputs();
  Words results(kSamples * kResults);
  call("cuMemcpyHtoD_v2", inputs_, inputs.data(), 8 * inputs.size());
  call("cuMemcpyHtoD_v2", results_, results.data(), 8 * results.size());
  std::array<void*, 2> arguments{&inputs_, &results_};
  void* const none = nullptr;
  call("cuLaunchKernel", kernel, unsigned{kSamples / kBlockThreads}, 1U, 1U, unsigned{kBlockThreads}, 1U, 1U, 0U, none,
       arguments.data(), none);
  call("cuMemcpyDtoH_v2", results.data(), results_, 8 * results.size());
  return results;
}

}  // namespace wb::test::isa
