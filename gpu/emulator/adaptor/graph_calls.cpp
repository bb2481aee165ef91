#include "gpu/emulator/adaptor/conversions.h"

using namespace wb::emulator::bridge;

namespace {

const Handle* handlesOf(const cudaGraphNode_t* nodes) { return reinterpret_cast<const Handle*>(nodes); }
Handle* handlesOf(cudaGraphNode_t* nodes) { return reinterpret_cast<Handle*>(nodes); }

NodeCall nodeOf(NodeCall::Type type, void* data = nullptr) {
  NodeCall node{};
  node.type = type;
  node.data = data;
  return node;
}

// Each kind of node has two structures with the same members: its own, and one inside cudaGraphNodeParams.

template <typename Parameters>
NodeCall kernelNode(const Parameters& from) {
  if (from.extra != nullptr) notEmulated("cudaKernelNodeParams::extra");
  NodeCall node = nodeOf(NodeCall::Type::Kernel);
  node.kernel = {from.func, dimOf(from.gridDim), dimOf(from.blockDim), from.sharedMemBytes, from.kernelParams, false};
  return node;
}

NodeCall copyNode(const cudaMemcpy3DParms& from) {
  NodeCall node = nodeOf(NodeCall::Type::Copy);
  node.copy = copyOf(from);
  return node;
}

template <typename Parameters>
NodeCall fillNode(const Parameters& from) {
  NodeCall node = nodeOf(NodeCall::Type::Fill);
  node.fill = {{reinterpret_cast<std::uintptr_t>(from.dst), from.pitch, 0},
               {from.width * from.elementSize, from.height, 1},
               from.value,
               from.elementSize};
  return node;
}

template <typename Parameters>
NodeCall hostNode(const Parameters& from) {
  NodeCall node = nodeOf(NodeCall::Type::Host, from.userData);
  node.function = from.fn;
  return node;
}

template <typename Parameters>
NodeCall allocationNode(Parameters& from) {
  NodeCall node = nodeOf(NodeCall::Type::Allocate);
  node.bytes = from.bytesize;
  node.allocated = &from.dptr;
  return node;
}

#if CUDART_VERSION >= 12020
NodeCall anyNode(cudaGraphNodeParams& from) {
  switch (from.type) {
    case cudaGraphNodeTypeKernel: return kernelNode(from.kernel);
    case cudaGraphNodeTypeMemcpy: return copyNode(from.memcpy.copyParams);
    case cudaGraphNodeTypeMemset: return fillNode(from.memset);
    case cudaGraphNodeTypeHost: return hostNode(from.host);
    case cudaGraphNodeTypeGraph: return nodeOf(NodeCall::Type::Graph, from.graph.graph);
    case cudaGraphNodeTypeEmpty: return nodeOf(NodeCall::Type::Empty);
    case cudaGraphNodeTypeWaitEvent: return nodeOf(NodeCall::Type::Wait, from.eventWait.event);
    case cudaGraphNodeTypeEventRecord: return nodeOf(NodeCall::Type::Record, from.eventRecord.event);
    case cudaGraphNodeTypeMemAlloc: return allocationNode(from.alloc);
    case cudaGraphNodeTypeMemFree: return nodeOf(NodeCall::Type::Free, from.free.dptr);
    default: notEmulated("cudaGraphNodeTypeConditional");
  }
}
#endif

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define WB_NODE_CALLS(Kind, Parameters, convert)                                                                   \
  cudaError_t cudaGraphAdd##Kind##Node(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,     \
                                       size_t count, const Parameters* from) {                                     \
    if (from == nullptr) return asError(refuseArgument(__func__));                                                 \
    return asError(addNode(__func__, handlesOf(node), graph, handlesOf(after), count, convert(*from)));            \
  }                                                                                                                \
  cudaError_t cudaGraph##Kind##NodeSetParams(cudaGraphNode_t node, const Parameters* from) {                       \
    return asError(from == nullptr ? refuseArgument(__func__) : setNode(__func__, nullptr, node, convert(*from))); \
  }                                                                                                                \
  cudaError_t cudaGraphExec##Kind##NodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,                 \
                                                 const Parameters* from) {                                         \
    if (from == nullptr || executable == nullptr) return asError(refuseArgument(__func__));                        \
    return asError(setNode(__func__, executable, node, convert(*from)));                                           \
  }
WB_NODE_CALLS(Kernel, cudaKernelNodeParams, kernelNode)
WB_NODE_CALLS(Memcpy, cudaMemcpy3DParms, copyNode)
WB_NODE_CALLS(Memset, cudaMemsetParams, fillNode)
WB_NODE_CALLS(Host, cudaHostNodeParams, hostNode)
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): CUDA's names change between toolkits.
cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                     size_t count, cudaMemAllocNodeParams* from) {
  if (from == nullptr) return asError(refuseArgument(__func__));
  return asError(addNode(__func__, handlesOf(node), graph, handlesOf(after), count, allocationNode(*from)));
}

#if CUDART_VERSION >= 12020
cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             WB_EDGE_DATA(const) size_t count, cudaGraphNodeParams* from) {
  if (from == nullptr) return asError(refuseArgument(__func__));
  return asError(addNode(__func__, handlesOf(node), graph, handlesOf(after), count, anyNode(*from)));
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams* from) {
  return asError(from == nullptr ? refuseArgument(__func__) : setNode(__func__, nullptr, node, anyNode(*from)));
}

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraphNodeParams* from) {
  return asError(from == nullptr ? refuseArgument(__func__) : setNode(__func__, executable, node, anyNode(*from)));
}
#endif

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  constexpr cudaGraphNodeType types[] = {
      cudaGraphNodeTypeKernel,   cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeMemset,    cudaGraphNodeTypeHost,
      cudaGraphNodeTypeGraph,    cudaGraphNodeTypeEmpty,  cudaGraphNodeTypeWaitEvent, cudaGraphNodeTypeEventRecord,
      cudaGraphNodeTypeMemAlloc, cudaGraphNodeTypeMemFree};
  NodeCall facts{};
  const Status status = type == nullptr ? refuseArgument(__func__) : describeNode(__func__, node, facts);
  if (status == 0) *type = types[static_cast<int>(facts.type)];
  return asError(status);
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* to) {
  NodeCall facts{};
  if (const Status status = describeNode(__func__, node, facts)) return asError(status);
  if (to == nullptr || facts.type != NodeCall::Type::Kernel) return asError(refuseArgument(__func__));
  const KernelCall& kernel = facts.kernel;
  *to = {const_cast<void*>(kernel.function),
         {kernel.grid.x, kernel.grid.y, kernel.grid.z},
         {kernel.block.x, kernel.block.y, kernel.block.z},
         static_cast<unsigned>(kernel.sharedBytes),
         kernel.arguments,
         nullptr};
  return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
  UpdateResult result = UpdateResult::Error;
  const Status status = updateGraph(__func__, executable, graph, result);
  if (info != nullptr) *info = {static_cast<cudaGraphExecUpdateResult>(result), nullptr, nullptr};
  return asError(status);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  if (parameters == nullptr) return asError(refuseArgument(__func__));
  const cudaError_t error = cudaGraphInstantiateWithFlags(executable, graph, parameters->flags);
  parameters->result_out = error == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
  return error;
}
WB_PER_THREAD(cudaGraphInstantiateWithParams, _ptsz);

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     WB_EDGE_DATA(const) size_t count) {
  return asError(changeEdges(__func__, graph, handlesOf(from), handlesOf(to), count, true));
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        WB_EDGE_DATA(const) size_t count) {
  return asError(changeEdges(__func__, graph, handlesOf(from), handlesOf(to), count, false));
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              WB_EDGE_DATA() size_t* count) {
  return asError(listEdges(__func__, graph, handlesOf(from), handlesOf(to), count));
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, WB_EDGE_DATA() size_t* count) {
  return asError(listNeighbours(__func__, node, handlesOf(nodes), count, false));
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, WB_EDGE_DATA() size_t* count) {
  return asError(listNeighbours(__func__, node, handlesOf(nodes), count, true));
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** nodes,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData**,
#endif
                                     size_t* count) {
  CaptureFacts facts{};
  const Status result = describeCapture("cudaStreamGetCaptureInfo", stream, facts);
  if (status != nullptr) *status = static_cast<cudaStreamCaptureStatus>(facts.status);
  if (id != nullptr) *id = facts.id;
  if (graph != nullptr) *graph = static_cast<cudaGraph_t>(facts.graph);
  if (nodes != nullptr) *nodes = reinterpret_cast<const cudaGraphNode_t*>(facts.dependencies);
  if (count != nullptr) *count = facts.dependencyCount;
  return asError(result);
}
WB_PER_THREAD(cudaStreamGetCaptureInfo, _ptsz);

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes,
                                                WB_EDGE_DATA(const) size_t count, unsigned flags) {
  return asError(setCaptureTail(__func__, stream, handlesOf(nodes), count, flags == cudaStreamSetCaptureDependencies));
}
WB_PER_THREAD(cudaStreamUpdateCaptureDependencies, _ptsz);
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
