#include <map>

#include <cooperative_groups.h>

#include "gpu/cuda/lab.cuh"
#include "gpu/cuda/stamp.cuh"
#include "gpu/experiments/shared/pattern.cuh"

namespace wb::warp_primitives {
namespace {

namespace cg = cooperative_groups;
constexpr unsigned kAllLanes = 0xFFFFFFFF;
constexpr int kRepeats = 4096;

enum class Op : unsigned char { Down, Up, Xor, Index, Tile, Ballot, Any, All };

// [shown
template <Op Chosen>
__device__ unsigned exchange(unsigned value, int operand, int width) {
  if constexpr (Chosen == Op::Down) return __shfl_down_sync(kAllLanes, value, operand, width);
  if constexpr (Chosen == Op::Up) return __shfl_up_sync(kAllLanes, value, operand, width);
  if constexpr (Chosen == Op::Xor) return __shfl_xor_sync(kAllLanes, value, operand, width);
  if constexpr (Chosen == Op::Index) return __shfl_sync(kAllLanes, value, operand, width);
  if constexpr (Chosen == Op::Tile) return cg::tiled_partition<8>(cg::this_thread_block()).shfl(value, operand % 8);
  // The votes ask each lane: is your value a multiple of the operand?
  if constexpr (Chosen == Op::Ballot) return __ballot_sync(kAllLanes, value % operand == 0);
  if constexpr (Chosen == Op::Any) return __any_sync(kAllLanes, value % operand == 0);
  return __all_sync(kAllLanes, value % operand == 0);
}

// Each lane brings its own number, so what it gets back names the lane that it came from.
template <Op Chosen>
__global__ void inRegisters(int operand, int width, unsigned* out) {
  const Stamp stamp;
  out[threadIdx.x] = exchange<Chosen>(threadIdx.x, operand, width);
  unsigned value = threadIdx.x;
  for (int i = 0; i < kRepeats; ++i) value = exchange<Chosen>(value, operand, width) + threadIdx.x;
  out[32 + threadIdx.x] = value;
}

// Passing a value on through shared memory instead.
__global__ void throughShared(int operand, unsigned* out) {
  const Stamp stamp;
  __shared__ unsigned box[32];
  unsigned value = threadIdx.x;
  for (int i = 0; i < kRepeats; ++i) {
    box[threadIdx.x] = value;
    __syncwarp();
    value = box[threadIdx.x ^ operand] + threadIdx.x;
    __syncwarp();
  }
  out[threadIdx.x] = value;
}
// shown]

/// The documented result for `lane`, when each lane brings its own number.
unsigned documented(const std::string& op, unsigned lane, unsigned operand, unsigned width) {
  const unsigned first = lane / width * width;
  if (op == "down") return lane + operand < first + width ? lane + operand : lane;
  if (op == "up") return lane >= first + operand ? lane - operand : lane;
  if (op == "xor") return (lane ^ operand) < first + width ? lane ^ operand : lane;
  if (op == "index") return first + operand % width;
  if (op == "tile") return lane / 8 * 8 + operand % 8;
  unsigned ballot = 0;
  for (unsigned voter = 0; voter < 32; voter += operand) ballot |= 1U << voter;
  return op == "ballot" ? ballot : static_cast<unsigned>(op == "any" || ballot == kAllLanes);
}

}  // namespace

void run(Lab& lab) {
  const std::string& op = lab.setting("op");
  const auto operand = static_cast<int>(lab.number("operand"));
  const auto width = static_cast<int>(lab.number("width"));
  const std::map<std::string, void (*)(int, int, unsigned*)> kernels{
      {"down", inRegisters<Op::Down>},   {"up", inRegisters<Op::Up>},     {"xor", inRegisters<Op::Xor>},
      {"index", inRegisters<Op::Index>}, {"tile", inRegisters<Op::Tile>}, {"ballot", inRegisters<Op::Ballot>},
      {"any", inRegisters<Op::Any>},     {"all", inRegisters<Op::All>}};
  const auto kernel = kernels.at(op);
  auto* out = lab.device<unsigned>(64);
  lab.report("repeats", kRepeats);

  lab.measure("registers", [&] { LAUNCH(kernel<<<1, 32>>>(operand, width, out)); });
  const std::vector<unsigned> results = Lab::download(out, 32);
  lab.reportAll("results", results);
  lab.verify("each lane got what CUDA documents", [&] {
    std::vector<unsigned> expected(32);
    for (unsigned lane = 0; lane < 32; ++lane) expected[lane] = documented(op, lane, operand, width);
    return results == expected;
  });
  lab.measure("shared", [&] { LAUNCH(throughShared<<<1, 32>>>(operand, out)); });
  lab.verify("the exchange through shared memory is right", [&] {
    // Every two rounds add the lane's number and its partner's.
    std::vector<unsigned> expected(32);
    for (unsigned lane = 0; lane < 32; ++lane) expected[lane] = lane + kRepeats / 2 * (lane + (lane ^ operand));
    return Lab::download(out, 32) == expected;
  });
}

}  // namespace wb::warp_primitives
