#pragma once

#include <cstddef>
#include <cstdint>

// The stand-in runtime has no CUDA headers. It defines the calls whose arguments are the same in every toolkit; the
// adaptor, which is compiled against the user's headers, puts the others in these terms. The two may be built by
// different compilers, so nothing of the C++ library passes between them.

#define WB_EXPORT __attribute__((visibility("default")))
#define WB_API extern "C" WB_EXPORT

namespace wb::emulator::bridge {

/// A cudaError_t.
using Status = int;
/// A stream, an event, a graph, a node or a pool.
using Handle = void*;

/// Laid out as dim3.
struct Dim {
  unsigned x, y, z;
};

struct DeviceFacts {
  char name[256];
  int architecture;  ///< 90 for sm_90.
  int multiprocessors, clockKhz, memoryClockKhz, busBits, l2Bytes, copyEngines;
  int threadsPerSm, blocksPerSm, registersPerSm, sharedPerSm, sharedPerBlock, reservedShared;
  std::size_t memoryBytes;
};

struct KernelFacts {
  std::size_t staticShared, localBytes;
  int maxThreads, registers, architecture, maxDynamicShared;
};

/// Numbered as cudaMemoryType.
enum class PointerType : std::uint8_t { Unregistered, Host, Device, Managed };

struct KernelCall {
  const void* function;
  Dim grid, block;
  std::size_t sharedBytes;
  void** arguments;
  bool cooperative;
};

/// Where rows of bytes lie.
struct Rows {
  std::uint64_t address, pitch, slicePitch;
};
struct Box {
  std::uint64_t bytes, rows, slices;
};

struct CopyCall {
  Rows to, from;
  Box box;
  int kind;  ///< A cudaMemcpyKind.
};

struct FillCall {
  Rows to;
  Box box;
  std::uint32_t value;
  std::uint32_t elementBytes;
};

struct NodeCall {
  enum class Type : std::uint8_t { Kernel, Copy, Fill, Host, Graph, Empty, Wait, Record, Allocate, Free };
  Type type;
  KernelCall kernel;
  CopyCall copy;
  FillCall fill;
  void (*function)(void*);
  void* data;  ///< The function's argument, the child graph, the event, or the memory to free.
  std::size_t bytes;
  void** allocated;
};

/// Numbered as cudaGraphExecUpdateResult.
enum class UpdateResult : std::uint8_t { Success, Error, TopologyChanged, NodeTypeChanged };

struct CaptureFacts {
  int status;  ///< A cudaStreamCaptureStatus.
  unsigned long long id;
  Handle graph;
  const Handle* dependencies;
  std::size_t dependencyCount;
};

// `call` is the name of the CUDA function, for messages and the timeline.

[[noreturn]] WB_EXPORT void notEmulated(const char* what);
/// Fails the call with cudaErrorInvalidValue.
WB_EXPORT Status refuseArgument(const char* call);
WB_EXPORT Status describeDevice(const char* call, int device, DeviceFacts& facts);
WB_EXPORT Status describeKernel(const char* call, const void* function, KernelFacts& facts);
WB_EXPORT Status describePointer(const char* call, const void* pointer, PointerType& type);
WB_EXPORT Status describeCapture(const char* call, Handle stream, CaptureFacts& facts);
WB_EXPORT Status launch(const char* call, const KernelCall& kernel, Handle stream);
WB_EXPORT Status copy(const char* call, const CopyCall& copy, Handle stream, bool async);
WB_EXPORT Status fill(const char* call, const FillCall& fill, Handle stream, bool async);
/// For advice and prefetches, which change no result.
WB_EXPORT Status hintAtManaged(const char* call, const void* pointer, std::size_t bytes);
WB_EXPORT Status addNode(const char* call, Handle* node, Handle graph, const Handle* dependencies, std::size_t count,
                         const NodeCall& parameters);
/// Changes the node itself, or its copy in `executable` if that is not null.
WB_EXPORT Status setNode(const char* call, Handle executable, Handle node, const NodeCall& parameters);
WB_EXPORT Status describeNode(const char* call, Handle node, NodeCall& parameters);
WB_EXPORT Status updateGraph(const char* call, Handle executable, Handle graph, UpdateResult& result);
WB_EXPORT Status changeEdges(const char* call, Handle graph, const Handle* from, const Handle* to, std::size_t count,
                             bool add);
WB_EXPORT Status listEdges(const char* call, Handle graph, Handle* from, Handle* to, std::size_t* count);
WB_EXPORT Status listNeighbours(const char* call, Handle node, Handle* nodes, std::size_t* count, bool dependents);
WB_EXPORT Status setCaptureTail(const char* call, Handle stream, const Handle* nodes, std::size_t count, bool replace);

/// The addresses within which the host may meet unfinished work. Read before every load and store of host code.
struct Watched {
  std::uintptr_t begin, end;
};
WB_EXPORT extern Watched watched;

/// `deliberate` is for volatile and atomic accesses, by which the host talks to a running kernel.
WB_EXPORT void checkHostAccess(const volatile void* address, std::size_t bytes, bool writes, bool deliberate);

__attribute__((always_inline)) inline void noteHostAccess(const volatile void* address, std::size_t bytes, bool writes,
                                                          bool deliberate = false) {
  const auto at = reinterpret_cast<std::uintptr_t>(address);
  if (at < __atomic_load_n(&watched.end, __ATOMIC_RELAXED) &&
      at + bytes > __atomic_load_n(&watched.begin, __ATOMIC_RELAXED))
    checkHostAccess(address, bytes, writes, deliberate);
}

/// While it is set, stream 0 means the calling thread's own default stream.
WB_EXPORT void usePerThreadDefault(bool on);

template <auto Function>
struct PerThread;
template <typename Result, typename... Arguments, Result (*Function)(Arguments...)>
struct PerThread<Function> {
  static Result call(Arguments... arguments) {
    usePerThreadDefault(true);
    const Result result = Function(arguments...);
    usePerThreadDefault(false);
    return result;
  }
};

}  // namespace wb::emulator::bridge

/// Defines the twin, ending in _ptsz or _ptds, that code compiled for a per-thread default stream calls instead.
#define WB_PER_THREAD(name, suffix) WB_PER_THREAD_EXPANDED(name, suffix)
#define WB_PER_THREAD_EXPANDED(name, suffix)                                                            \
  extern "C" auto twinOf##name() { return &wb::emulator::bridge::PerThread<&name>::call; } /* NOLINT */ \
  WB_API decltype(name) name##suffix __attribute__((ifunc("twinOf" #name)))
