#include <cstdio>
#include <cstring>
__global__ void set(int* a) { a[threadIdx.x] = 1; }
__global__ void get(const int* a, int* b) { b[threadIdx.x] = a[threadIdx.x]; }
int main() {
  int *a, *b, *pinned, *managed, *ordered, plain[32];
  cudaStream_t one, two, loose;
  cudaEvent_t event;
  cudaMalloc(&a, 128);
  cudaMalloc(&b, 128);
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);

  set<<<1, 32>>>(a);  //! stream-race legacy
  cudaStreamCreateWithFlags(&loose, cudaStreamNonBlocking);
  get<<<1, 32, 0, loose>>>(a, b);  //! stream-race legacy
  cudaDeviceSynchronize();

  cudaStreamCreate(&one);
  cudaStreamCreate(&two);
  cudaEventCreate(&event);
  cudaEventRecord(event, one);
  set<<<1, 32, 0, one>>>(a);  //! stream-race early-record
  cudaStreamWaitEvent(two, event);
  get<<<1, 32, 0, two>>>(a, b);  //! stream-race early-record
  cudaDeviceSynchronize();

  cudaMemcpyAsync(a, pinned, 128, cudaMemcpyHostToDevice, one);  //! stream-race reuse
  for (int i = 0; i < 32; ++i) pinned[i] = i;  //! stream-race reuse
  cudaDeviceSynchronize();

  set<<<1, 32, 0, one>>>(managed);  //! stream-race wrong-sync
  cudaStreamSynchronize(two);
  printf("%d\n", managed[3] * 0 + (managed[4] > 1));  //! stream-race wrong-sync
  //> 0
  cudaDeviceSynchronize();

  cudaMemcpyAsync(pinned, a, 128, cudaMemcpyDeviceToHost, one);  //! stream-race memcpy
  memcpy(plain, pinned, 128);  //! stream-race memcpy
  cudaMemcpy(b, plain, 128, cudaMemcpyHostToDevice);

  cudaMallocAsync(&ordered, 128, one);
  cudaStreamSynchronize(one);
  set<<<1, 32, 0, two>>>(ordered);  //! stream-race free
  cudaFreeAsync(ordered, one);  //! stream-race free
  cudaDeviceSynchronize();

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamBeginCapture(one, cudaStreamCaptureModeGlobal);
  cudaEventRecord(event, one);
  cudaStreamWaitEvent(two, event);
  set<<<1, 32, 0, one>>>(a);  //! stream-race graph
  get<<<1, 32, 0, two>>>(a, b);  //! stream-race graph
  cudaEventRecord(event, two);
  cudaStreamWaitEvent(one, event);
  cudaStreamEndCapture(one, &graph);
  cudaGraphInstantiate(&executable, graph, 0);
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(executable, one);
  cudaDeviceSynchronize();
}
