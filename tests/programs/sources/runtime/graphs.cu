#include <cassert>
#include <cstdio>
__global__ void add(int* a, int value) { a[threadIdx.x] += value; }
cudaGraph_t captured(cudaStream_t stream, int* out, int value, int launches) {
  int* scratch;
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&scratch, 128, stream);
  cudaMemsetAsync(scratch, 0, 128, stream);
  for (int i = 0; i < launches; ++i) add<<<1, 32, 0, stream>>>(scratch, value);
  cudaMemcpyAsync(out, scratch, 128, cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(scratch, stream);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}
int main() {
  int *a, *host, value = 2;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&a, 256);
  cudaMallocHost(&host, 256);

  cudaGraph_t graph, outer;
  cudaGraphNode_t fill, halves[2], copy, print, child;
  cudaGraphCreate(&graph, 0);
  cudaMemsetParams memset = {a, 0, 300, 4, 64, 1};
  cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &memset);
  int* half = a;
  void* arguments[] = {&half, &value};
  cudaKernelNodeParams kernel = {(void*)add, 1, 32, 0, arguments, nullptr};
  cudaGraphAddKernelNode(&halves[0], graph, &fill, 1, &kernel);
  half = a + 32;
  cudaGraphAddKernelNode(&halves[1], graph, &fill, 1, &kernel);
  cudaGraphAddMemcpyNode1D(&copy, graph, halves, 2, host, a, 256, cudaMemcpyDeviceToHost);
  cudaHostNodeParams function = {[](void* p) { printf("%d %d\n", ((int*)p)[0], ((int*)p)[63]); }, host};
  cudaGraphAddHostNode(&print, graph, &copy, 1, &function);
  size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  assert(nodes == 5);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, stream);  //> 302 302
  value = 7;
  cudaGraphExecKernelNodeSetParams(executable, halves[1], &kernel);
  cudaGraphLaunch(executable, stream);  //> 302 307
  cudaGraphCreate(&outer, 0);
  cudaGraphAddChildGraphNode(&child, outer, nullptr, 0, graph);
  cudaGraphDestroy(graph);
  cudaGraphInstantiate(&executable, outer, 0);
  cudaGraphLaunch(executable, stream);  //> 302 302

  cudaGraphInstantiate(&executable, captured(stream, host, 1, 2), 0);
  cudaGraphLaunch(executable, stream);
  cudaGraphLaunch(executable, stream);
  cudaStreamSynchronize(stream);
  printf("%d\n", host[0]);  //> 2
  cudaGraphExecUpdateResultInfo info;
  assert(cudaGraphExecUpdate(executable, captured(stream, host, 1, 3), &info) == cudaErrorGraphExecUpdateFailure);
  assert(info.result == cudaGraphExecUpdateErrorTopologyChanged);
  assert(cudaGraphExecUpdate(executable, captured(stream, host, 5, 2), &info) == cudaSuccess);
  cudaGraphLaunch(executable, stream);
  cudaStreamSynchronize(stream);
  printf("%d\n", host[0]);  //> 10
}
