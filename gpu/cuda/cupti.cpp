#include "gpu/cuda/cupti.h"

#include <cupti_activity.h>
#include <cupti_callbacks.h>
#include <cupti_driver_cbid.h>

#include <mutex>
#include <span>

#include "gpu/base/errors.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

constexpr size_t kBufferBytes = 256 * kKiB;

struct Library {
  void* handle = nullptr;
  Cupti::Sink sink;
  std::function<void()> afterBatch;
  std::mutex delivery;
};

/// Never destroyed: CUPTI may call back while the process exits.
Library& library() {
  static auto* const instance = new Library;
  return *instance;
}

void* requiredSymbol(const char* name) {
  void* symbol = findSymbol(library().handle, name);
  if (symbol == nullptr) throw RunError(std::string("this CUPTI library has no ") + name);
  return symbol;
}

#define CUPTI(function)                                                                             \
  ([] {                                                                                             \
    static const auto pointer = reinterpret_cast<decltype(&(function))>(requiredSymbol(#function)); \
    return pointer;                                                                                 \
  }())

void require(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  const char* text = "unknown CUPTI error";
  CUPTI(cuptiGetResultString)(result, &text);
  throw RunError(result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED ? "another profiler is using CUPTI" : text);
}

// Newer record versions only append fields, so those that CUDA 12.0 had serve for every later toolkit.
template <typename Record>
const Record& as(const CUpti_Activity& record) {
  return reinterpret_cast<const Record&>(record);
}

template <typename Record>
Activity gpuWork(const Record& record, SpanKind kind, std::uint64_t amount) {
  return {.start = static_cast<Nanoseconds>(record.start),
          .end = static_cast<Nanoseconds>(record.end),
          .amount = amount,
          .correlation = record.correlationId,
          .stream = record.streamId,
          .device = static_cast<std::uint16_t>(record.deviceId),
          .kind = kind};
}

template <typename Record>
Activity copy(const Record& record) {
  const bool up =
      record.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD || record.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOA;
  const bool down =
      record.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH || record.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_ATOH;
  Activity activity = gpuWork(record,
                              up     ? SpanKind::Upload
                              : down ? SpanKind::Download
                                     : SpanKind::DeviceCopy,
                              record.bytes);
  if (record.srcKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE || record.dstKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE)
    activity.flags = Span::Pageable;
  return activity;
}

void deliverCall(const CUpti_ActivityAPI& call, const Cupti::Sink& sink) {
  const bool runtime = call.kind == CUPTI_ACTIVITY_KIND_RUNTIME;
  const char* name = "";
  CUPTI(cuptiGetCallbackName)(runtime ? CUPTI_CB_DOMAIN_RUNTIME_API : CUPTI_CB_DOMAIN_DRIVER_API, call.cbid, &name);
  sink({.start = static_cast<Nanoseconds>(call.start),
        .end = static_cast<Nanoseconds>(call.end),
        .correlation = call.correlationId,
        .thread = call.threadId,
        .kind = runtime ? SpanKind::RuntimeCall : SpanKind::DriverCall},
       name);
}

void deliverMarker(const CUpti_ActivityMarker2& marker, const Cupti::Sink& sink) {
  const bool starts = (marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_START) != 0;
  if (!starts && (marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_END) == 0) return;
  sink({.start = static_cast<Nanoseconds>(marker.timestamp),
        .correlation = marker.id,
        .thread = marker.objectId.pt.threadId,
        .type = starts ? Activity::Type::RangeStart : Activity::Type::RangeEnd},
       starts ? marker.name : "");
}

StreamKind kindOf(CUpti_ActivityStreamFlag flag) {
  if (flag == CUPTI_ACTIVITY_STREAM_CREATE_FLAG_NULL) return StreamKind::Legacy;
  if (flag == CUPTI_ACTIVITY_STREAM_CREATE_FLAG_NON_BLOCKING) return StreamKind::NonBlocking;
  return flag == CUPTI_ACTIVITY_STREAM_CREATE_FLAG_DEFAULT ? StreamKind::Blocking : StreamKind::Unknown;
}

void deliver(const CUpti_Activity& record, const Cupti::Sink& sink) {
  using Type = Activity::Type;
  switch (record.kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: {
      const auto& kernel = as<CUpti_ActivityKernel9>(record);
      return sink(gpuWork(kernel, SpanKind::Kernel, std::uint64_t{1} * kernel.gridX * kernel.gridY * kernel.gridZ),
                  kernel.name);
    }
    case CUPTI_ACTIVITY_KIND_MEMCPY: return sink(copy(as<CUpti_ActivityMemcpy5>(record)), "");
    case CUPTI_ACTIVITY_KIND_MEMCPY2: return sink(copy(as<CUpti_ActivityMemcpyPtoP4>(record)), "");
    case CUPTI_ACTIVITY_KIND_MEMSET: {
      const auto& memset = as<CUpti_ActivityMemset4>(record);
      return sink(gpuWork(memset, SpanKind::Memset, memset.bytes), "");
    }
    case CUPTI_ACTIVITY_KIND_RUNTIME:
    case CUPTI_ACTIVITY_KIND_DRIVER: return deliverCall(as<CUpti_ActivityAPI>(record), sink);
    case CUPTI_ACTIVITY_KIND_MARKER: return deliverMarker(as<CUpti_ActivityMarker2>(record), sink);
    case CUPTI_ACTIVITY_KIND_STREAM: {
      const auto& stream = as<CUpti_ActivityStream>(record);
      return sink({.amount = static_cast<std::uint64_t>(kindOf(stream.flag)),
                   .stream = stream.streamId,
                   .type = Type::StreamInfo},
                  "");
    }
    case CUPTI_ACTIVITY_KIND_CUDA_EVENT: {
      const auto& event = as<CUpti_ActivityCudaEvent>(record);
      return sink({.amount = event.eventId,
                   .correlation = event.correlationId,
                   .stream = event.streamId,
                   .type = Type::EventRecord},
                  "");
    }
    case CUPTI_ACTIVITY_KIND_SYNCHRONIZATION: {
      const auto& sync = as<CUpti_ActivitySynchronization>(record);
      return sink({.amount = sync.cudaEventId,
                   .correlation = sync.correlationId,
                   .stream = sync.streamId,
                   .type = Type::SyncTarget},
                  "");
    }
    case CUPTI_ACTIVITY_KIND_DEVICE: {
      const auto& device = as<CUpti_ActivityDevice4>(record);
      return sink({.amount = device.numMultiprocessors,
                   .device = static_cast<std::uint16_t>(device.id),
                   .type = Type::DeviceInfo},
                  device.name);
    }
    default: return;
  }
}

void CUPTIAPI lendBuffer(std::uint8_t** buffer, size_t* size, size_t* maxRecords) {
  *buffer = static_cast<std::uint8_t*>(std::malloc(kBufferBytes));
  *size = *buffer != nullptr ? kBufferBytes : 0;
  *maxRecords = 0;
}

void CUPTIAPI drainBuffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer, size_t /*size*/,
                          size_t filled) {
  Library& cupti = library();
  const std::scoped_lock lock(cupti.delivery);
  const Cupti::Sink named = [&](const Activity& activity, const char* name) {
    cupti.sink(activity, name != nullptr ? name : "");
  };
  CUpti_Activity* record = nullptr;
  while (CUPTI(cuptiActivityGetNextRecord)(buffer, filled, &record) == CUPTI_SUCCESS) deliver(*record, named);
  size_t dropped = 0;
  CUPTI(cuptiActivityGetNumDroppedRecords)(context, stream, &dropped);
  if (dropped != 0) named({.amount = dropped, .type = Activity::Type::Dropped}, "");
  if (cupti.afterBatch) cupti.afterBatch();
  std::free(buffer);
}

std::span<const CUpti_ActivityKind> kindsOf(Cupti::Scope scope) {
  // CUPTI_ACTIVITY_KIND_KERNEL would serialise the kernels.
  static constexpr CUpti_ActivityKind kKinds[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                                  CUPTI_ACTIVITY_KIND_MEMCPY,
                                                  CUPTI_ACTIVITY_KIND_MEMSET,
                                                  CUPTI_ACTIVITY_KIND_RUNTIME,
                                                  CUPTI_ACTIVITY_KIND_DRIVER,
                                                  CUPTI_ACTIVITY_KIND_MEMCPY2,
                                                  CUPTI_ACTIVITY_KIND_MARKER,
                                                  CUPTI_ACTIVITY_KIND_STREAM,
                                                  CUPTI_ACTIVITY_KIND_CUDA_EVENT,
                                                  CUPTI_ACTIVITY_KIND_SYNCHRONIZATION,
                                                  CUPTI_ACTIVITY_KIND_DEVICE};
  return std::span(kKinds).first(scope == Cupti::Scope::Experiment ? 4 : std::size(kKinds));
}

/// Tracing itself makes a driver call at every launch; a record of it would only cost time. The function that leaves it
/// out is missing from early CUPTI 12 libraries, and the one that is loaded need not be the one that was compiled for.
void ignoreOwnDriverCalls() {
#if CUDA_VERSION >= 12040
  using EnableCall = CUptiResult (*)(CUpti_CallbackId, std::uint8_t);
  if (const auto enable = reinterpret_cast<EnableCall>(findSymbol(library().handle, "cuptiActivityEnableDriverApi")))
    enable(CUPTI_DRIVER_TRACE_CBID_cuKernelGetName, 0);
#endif
}

}  // namespace

void Cupti::open(Sink sink, std::function<void()> afterBatch) {
  Library& cupti = library();
  // Record layouts belong to a major version. A packaged runner brings its own copy; a built one uses its toolkit's.
  const std::string name = "libcupti.so." + std::to_string(CUDA_VERSION / 1000);
  const std::string chosen = environmentVariable("WARPBOARD_CUPTI");
  cupti.handle = chosen.empty() ? loadLibrary({ownModuleFolder() + "/../lib/warpboard/" + name,
                                               ownModuleFolder() + "/" + name, name, WARPBOARD_CUPTI_FOLDER "/" + name})
                                : loadLibrary({chosen});
  if (cupti.handle == nullptr) throw RunError("the CUPTI library was not found");
  cupti.sink = std::move(sink);
  cupti.afterBatch = std::move(afterBatch);
  // Subscribing is how CUPTI tells that another tool has it; no callback is ever enabled.
  CUpti_SubscriberHandle subscriber = nullptr;
  require(
      CUPTI(cuptiSubscribe)(&subscriber, [](void*, CUpti_CallbackDomain, CUpti_CallbackId, const void*) {}, nullptr));
  require(CUPTI(cuptiSetThreadIdType)(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM));
  require(CUPTI(cuptiActivityRegisterTimestampCallback)([] { return static_cast<std::uint64_t>(hostNow()); }));
  require(CUPTI(cuptiActivityRegisterCallbacks)(lendBuffer, drainBuffer));
}

void Cupti::enable(Scope scope) {
  for (const CUpti_ActivityKind kind : kindsOf(scope)) require(CUPTI(cuptiActivityEnable)(kind));
  if (scope == Scope::Program) ignoreOwnDriverCalls();
}

void Cupti::disable(Scope scope) {
  for (const CUpti_ActivityKind kind : kindsOf(scope)) CUPTI(cuptiActivityDisable)(kind);
}

int Cupti::adoptNvtx(void* exportTable) {
  const auto initialise = reinterpret_cast<int (*)(void*)>(findSymbol(library().handle, "InitializeInjectionNvtx2"));
  return initialise != nullptr ? initialise(exportTable) : 0;
}

void Cupti::flush(bool forced) { CUPTI(cuptiActivityFlushAll)(forced ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0); }

}  // namespace wb
