__constant__ int factor = 3;
__device__ int times(int a, int b) { return a * b; }
