#pragma once

#include <cuda_runtime_api.h>

#include "gpu/emulator/adaptor/bridge.h"

// CUDA 13 gave the graph calls an argument for data on edges, which changes no result.
#if CUDART_VERSION >= 13000
#define WB_EDGE_DATA(qualifier) qualifier cudaGraphEdgeData*,
#else
#define WB_EDGE_DATA(qualifier)
#endif

namespace wb::emulator::bridge {

inline cudaError_t asError(Status status) { return static_cast<cudaError_t>(status); }
inline Dim dimOf(dim3 dim) { return {dim.x, dim.y, dim.z}; }
inline Box boxOf(cudaExtent extent) { return {extent.width, extent.height, extent.depth}; }

inline Rows rowsOf(const cudaPitchedPtr& memory, cudaPos at = {}) {
  const std::uint64_t slicePitch = memory.pitch * memory.ysize;
  return {reinterpret_cast<std::uintptr_t>(memory.ptr) + at.z * slicePitch + at.y * memory.pitch + at.x, memory.pitch,
          slicePitch};
}

inline CopyCall copyOf(const cudaMemcpy3DParms& copy) {
  if (copy.srcArray != nullptr || copy.dstArray != nullptr) notEmulated("cudaArray");
  return {rowsOf(copy.dstPtr, copy.dstPos), rowsOf(copy.srcPtr, copy.srcPos), boxOf(copy.extent), copy.kind};
}

}  // namespace wb::emulator::bridge
