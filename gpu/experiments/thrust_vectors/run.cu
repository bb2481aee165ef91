#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/universal_vector.h>

#include "gpu/cuda/lab.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::thrust_vectors {
namespace {

struct Twice {
  __host__ __device__ unsigned operator()(unsigned x) const { return 2 * x; }
};

}  // namespace

void run(Lab& lab) {
  constexpr size_t managedLimit = size_t{64} << 20U;
  constexpr size_t peeks = 32;
  const size_t count = std::min<size_t>(lab.number("size_mib") << 20U, managedLimit) / sizeof(unsigned) - 3;
  lab.spend(2 * count * sizeof(unsigned));  // Managed memory must never be oversubscribed.
  thrust::host_vector<unsigned> host(count);
  unsigned expected = 0;
  unsigned expectedPeeks = 0;
  for (size_t i = 0; i < count; ++i) {
    host[i] = Pattern()(i);
    expected += 2 * host[i];
    expectedPeeks += i < peeks ? host[i] : 0;
  }
  thrust::device_vector<unsigned> onGpu(count);
  thrust::universal_vector<unsigned> both(count);
  unsigned sum = 0;

  lab.measure("device-vector", [&] {
    // [shown
    LIBRARY(onGpu = host);  // an upload from pageable memory
    LIBRARY(thrust::transform(onGpu.begin(), onGpu.end(), onGpu.begin(), Twice()));
    LIBRARY(sum = thrust::reduce(onGpu.begin(), onGpu.end()));
    // shown]
  });
  lab.verify("the device_vector sum equals the host's", [&] { return sum == expected; });

  onGpu = host;
  lab.measure("elements", [&] {
    // [shown
    sum = 0;
    for (size_t i = 0; i < peeks; ++i) LIBRARY(sum += onGpu[i]);  // each a copy and a wait
    // shown]
  });
  lab.report("peeks", peeks);
  lab.verify("the elements read one by one are right", [&] { return sum == expectedPeeks; });

  lab.measure("universal-vector", [&] {
    // [shown
    ON_HOST(std::copy(host.begin(), host.end(), both.data().get()));  // managed: its pages move home
    LIBRARY(thrust::transform(both.begin(), both.end(), both.begin(), Twice()));
    LIBRARY(sum = thrust::reduce(both.begin(), both.end()));
    // shown]
  });
  lab.verify("the universal_vector sum equals the host's", [&] { return sum == expected; });
}

}  // namespace wb::thrust_vectors
