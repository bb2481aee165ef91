#include <cstring>

#include "gpu/emulator/adaptor/conversions.h"

using namespace wb::emulator::bridge;

namespace {

/// What every GPU since Volta has, and what the profile says. Textures, clusters and the like are left at "none".
cudaDeviceProp propertiesOf(const DeviceFacts& facts) {
  cudaDeviceProp gpu{};
  std::memcpy(gpu.name, facts.name, sizeof gpu.name);
  gpu.major = facts.architecture / 10;
  gpu.minor = facts.architecture % 10;
  gpu.totalGlobalMem = facts.memoryBytes;
  gpu.multiProcessorCount = facts.multiprocessors;
  gpu.memoryBusWidth = facts.busBits;
  gpu.l2CacheSize = facts.l2Bytes;
  gpu.asyncEngineCount = facts.copyEngines;
  gpu.maxThreadsPerMultiProcessor = facts.threadsPerSm;
  gpu.maxBlocksPerMultiProcessor = facts.blocksPerSm;
  gpu.regsPerMultiprocessor = facts.registersPerSm;
  gpu.sharedMemPerMultiprocessor = facts.sharedPerSm;
  gpu.sharedMemPerBlockOptin = facts.sharedPerBlock;
  gpu.reservedSharedMemPerBlock = facts.reservedShared;
  if (gpu.major >= 8) {
    gpu.persistingL2CacheMaxSize = facts.l2Bytes / 8 * 5;
    gpu.accessPolicyMaxWindowSize = 134'217'728;
  }
  gpu.sharedMemPerBlock = 49'152;
  gpu.regsPerBlock = 65'536;
  gpu.totalConstMem = 65'536;
  gpu.warpSize = 32;
  gpu.maxThreadsPerBlock = gpu.maxThreadsDim[0] = gpu.maxThreadsDim[1] = 1024;
  gpu.maxThreadsDim[2] = 64;
  gpu.memPitch = gpu.maxGridSize[0] = 2'147'483'647;
  gpu.maxGridSize[1] = gpu.maxGridSize[2] = 65'535;
  gpu.textureAlignment = gpu.surfaceAlignment = 512;
  gpu.texturePitchAlignment = 32;
  gpu.canMapHostMemory = gpu.concurrentKernels = gpu.unifiedAddressing = gpu.streamPrioritiesSupported = 1;
  gpu.globalL1CacheSupported = gpu.localL1CacheSupported = gpu.managedMemory = gpu.concurrentManagedAccess = 1;
  gpu.computePreemptionSupported = gpu.canUseHostPointerForRegisteredMem = gpu.cooperativeLaunch = 1;
  gpu.hostRegisterSupported = gpu.memoryPoolsSupported = 1;
#if CUDART_VERSION < 13000
  gpu.clockRate = facts.clockKhz;
  gpu.memoryClockRate = facts.memoryClockKhz;
  gpu.deviceOverlap = 1;
  gpu.singleToDoublePrecisionPerfRatio = gpu.minor == 0 && gpu.major <= 10 ? 2 : 64;
#endif
  return gpu;
}

int attributeOf(const DeviceFacts& facts, cudaDeviceAttr attribute) {
  const cudaDeviceProp gpu = propertiesOf(facts);
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return gpu.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
    case cudaDevAttrMaxBlockDimZ: return gpu.maxThreadsDim[attribute - cudaDevAttrMaxBlockDimX];
    case cudaDevAttrMaxGridDimX:
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ: return gpu.maxGridSize[attribute - cudaDevAttrMaxGridDimX];
    case cudaDevAttrMaxSharedMemoryPerBlock: return static_cast<int>(gpu.sharedMemPerBlock);
    case cudaDevAttrTotalConstantMemory: return static_cast<int>(gpu.totalConstMem);
    case cudaDevAttrWarpSize: return gpu.warpSize;
    case cudaDevAttrMaxPitch: return static_cast<int>(gpu.memPitch);
    case cudaDevAttrMaxRegistersPerBlock: return gpu.regsPerBlock;
    case cudaDevAttrTextureAlignment:
    case cudaDevAttrSurfaceAlignment: return static_cast<int>(gpu.textureAlignment);
    case cudaDevAttrTexturePitchAlignment: return static_cast<int>(gpu.texturePitchAlignment);
    case cudaDevAttrComputeCapabilityMajor: return gpu.major;
    case cudaDevAttrComputeCapabilityMinor: return gpu.minor;
    case cudaDevAttrMaxPersistingL2CacheSize: return gpu.persistingL2CacheMaxSize;
    case cudaDevAttrMaxAccessPolicyWindowSize: return gpu.accessPolicyMaxWindowSize;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return gpu.minor == 0 && gpu.major <= 10 ? 2 : 64;
    case cudaDevAttrClockRate: return facts.clockKhz;
    case cudaDevAttrMemoryClockRate: return facts.memoryClockKhz;
    case cudaDevAttrMultiProcessorCount: return facts.multiprocessors;
    case cudaDevAttrGlobalMemoryBusWidth: return facts.busBits;
    case cudaDevAttrL2CacheSize: return facts.l2Bytes;
    case cudaDevAttrAsyncEngineCount: return facts.copyEngines;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return facts.threadsPerSm;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return facts.blocksPerSm;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return facts.registersPerSm;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return facts.sharedPerSm;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return facts.sharedPerBlock;
    case cudaDevAttrReservedSharedMemoryPerBlock: return facts.reservedShared;
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrComputePreemptionSupported:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrHostRegisterSupported:
    case cudaDevAttrMemoryPoolsSupported: return 1;
    default: return 0;
  }
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  if (prop == nullptr) return asError(refuseArgument("cudaGetDeviceProperties"));
  DeviceFacts facts{};
  const Status status = describeDevice("cudaGetDeviceProperties", device, facts);
  if (status == 0) *prop = propertiesOf(facts);
  return asError(status);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device) {
  if (value == nullptr || attr < 1 || attr >= cudaDevAttrMax) return asError(refuseArgument(__func__));
  DeviceFacts facts{};
  const Status status = describeDevice(__func__, device, facts);
  if (status == 0) *value = attributeOf(facts, attr);
  return asError(status);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* func) {
  if (attr == nullptr) return asError(refuseArgument(__func__));
  KernelFacts facts{};
  const Status status = describeKernel(__func__, func, facts);
  *attr = {};
  attr->sharedSizeBytes = facts.staticShared;
  attr->localSizeBytes = facts.localBytes;
  attr->maxThreadsPerBlock = facts.maxThreads;
  attr->numRegs = facts.registers;
  attr->ptxVersion = attr->binaryVersion = facts.architecture;
  attr->maxDynamicSharedSizeBytes = facts.maxDynamicShared;
  attr->preferredShmemCarveout = -1;
  return asError(status);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* func, void** args) {
  if (config == nullptr) return asError(refuseArgument(__func__));
  KernelCall kernel{func, dimOf(config->gridDim), dimOf(config->blockDim), config->dynamicSmemBytes, args, false};
  for (unsigned index = 0; index < config->numAttrs; ++index) {
    const cudaLaunchAttribute& attribute = config->attrs[index];
    const auto& cluster = attribute.val.clusterDim;
    if (attribute.id == cudaLaunchAttributeCooperative) kernel.cooperative = attribute.val.cooperative != 0;
    if (attribute.id == cudaLaunchAttributeClusterDimension && cluster.x * cluster.y * cluster.z > 1)
      notEmulated("cudaLaunchAttributeClusterDimension");
  }
  return asError(launch("cudaLaunchKernelEx", kernel, config->stream));
}
WB_PER_THREAD(cudaLaunchKernelExC, _ptsz);
