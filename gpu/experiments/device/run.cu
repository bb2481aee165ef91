#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/ceilings.cuh"

namespace wb::device {

void run(Lab& lab) {
  // [shown
  const std::pair<const char*, cudaDeviceAttr> attributes[] = {
      {"major", cudaDevAttrComputeCapabilityMajor},
      {"minor", cudaDevAttrComputeCapabilityMinor},
      {"sms", cudaDevAttrMultiProcessorCount},
      {"clockKhz", cudaDevAttrClockRate},
      {"memoryClockKhz", cudaDevAttrMemoryClockRate},
      {"busBits", cudaDevAttrGlobalMemoryBusWidth},
      {"l2Bytes", cudaDevAttrL2CacheSize},
      {"copyEngines", cudaDevAttrAsyncEngineCount},
      {"threadsPerBlock", cudaDevAttrMaxThreadsPerBlock},
      {"threadsPerSm", cudaDevAttrMaxThreadsPerMultiProcessor},
      {"blocksPerSm", cudaDevAttrMaxBlocksPerMultiprocessor},
      {"registersPerSm", cudaDevAttrMaxRegistersPerMultiprocessor},
      {"sharedPerSm", cudaDevAttrMaxSharedMemoryPerMultiprocessor},
      {"sharedPerBlock", cudaDevAttrMaxSharedMemoryPerBlockOptin},
      {"blockX", cudaDevAttrMaxBlockDimX},
      {"blockY", cudaDevAttrMaxBlockDimY},
      {"blockZ", cudaDevAttrMaxBlockDimZ}};
  for (const auto& [name, attribute] : attributes)
    lab.report(name, Lab::attribute(attribute));  // cudaDeviceGetAttribute

  size_t freeBytes = 0;
  size_t totalBytes = 0;
  int driver = 0;
  int runtime = 0;
  CHECK(cudaMemGetInfo(&freeBytes, &totalBytes));
  CHECK(cudaDriverGetVersion(&driver));
  CHECK(cudaRuntimeGetVersion(&runtime));
  // shown]
  lab.report("memoryBytes", static_cast<double>(totalBytes));
  lab.report("driver", driver);
  lab.report("runtime", runtime);
  lab.reportAll("builtFor", std::vector<int>{__CUDA_ARCH_LIST__});
  reportCeilings(lab);
}

}  // namespace wb::device
