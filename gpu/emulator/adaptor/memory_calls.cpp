#include "gpu/emulator/adaptor/conversions.h"

using namespace wb::emulator::bridge;

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* ptr) {
  if (attributes == nullptr) return asError(refuseArgument(__func__));
  PointerType type{};
  const Status status = describePointer(__func__, ptr, type);
  *attributes = {};
  attributes->type = static_cast<cudaMemoryType>(type);
  attributes->device = type == PointerType::Unregistered ? cudaInvalidDeviceId : 0;
  attributes->devicePointer = type == PointerType::Unregistered ? nullptr : const_cast<void*>(ptr);
  attributes->hostPointer = type == PointerType::Device ? nullptr : const_cast<void*>(ptr);
  return asError(status);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pitchedDevPtr, cudaExtent extent) {
  if (pitchedDevPtr == nullptr) return asError(refuseArgument(__func__));
  *pitchedDevPtr = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* p) {
  return asError(p == nullptr ? refuseArgument(__func__) : copy(__func__, copyOf(*p), nullptr, false));
}
WB_PER_THREAD(cudaMemcpy3D, _ptds);

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* p, cudaStream_t stream) {
  return asError(p == nullptr ? refuseArgument(__func__) : copy(__func__, copyOf(*p), stream, true));
}
WB_PER_THREAD(cudaMemcpy3DAsync, _ptsz);

cudaError_t cudaMemset3D(cudaPitchedPtr pitchedDevPtr, int value, cudaExtent extent) {
  return asError(
      fill(__func__, {rowsOf(pitchedDevPtr), boxOf(extent), static_cast<unsigned>(value), 1}, nullptr, false));
}
WB_PER_THREAD(cudaMemset3D, _ptds);

cudaError_t cudaMemset3DAsync(cudaPitchedPtr pitchedDevPtr, int value, cudaExtent extent, cudaStream_t stream) {
  return asError(fill(__func__, {rowsOf(pitchedDevPtr), boxOf(extent), static_cast<unsigned>(value), 1}, stream, true));
}
WB_PER_THREAD(cudaMemset3DAsync, _ptsz);

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* devPtr, size_t count, cudaMemLocation, unsigned, cudaStream_t) {
  return asError(hintAtManaged(__func__, devPtr, count));
}
cudaError_t cudaMemAdvise(const void* devPtr, size_t count, cudaMemoryAdvise, cudaMemLocation) {
  return asError(hintAtManaged(__func__, devPtr, count));
}
#else
cudaError_t cudaMemPrefetchAsync(const void* devPtr, size_t count, int, cudaStream_t) {
  return asError(hintAtManaged(__func__, devPtr, count));
}
cudaError_t cudaMemAdvise(const void* devPtr, size_t count, cudaMemoryAdvise, int) {
  return asError(hintAtManaged(__func__, devPtr, count));
}
WB_API cudaError_t cudaMemPrefetchAsync_v2(const void* devPtr, size_t count, cudaMemLocation, unsigned, cudaStream_t) {
  return asError(hintAtManaged("cudaMemPrefetchAsync", devPtr, count));
}
WB_API cudaError_t cudaMemAdvise_v2(const void* devPtr, size_t count, cudaMemoryAdvise, cudaMemLocation) {
  return asError(hintAtManaged("cudaMemAdvise", devPtr, count));
}
#endif
WB_PER_THREAD(cudaMemPrefetchAsync, _ptsz);
