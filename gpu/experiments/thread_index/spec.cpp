#include <sstream>

#include "gpu/experiments/shared/spec.h"

namespace wb::thread_index {
namespace {

Grid gridOf(const ExperimentResult& r) {
  constexpr size_t fields = 5;
  const auto whole = [](double value) { return static_cast<int>(std::clamp(value, 0.0, 65535.0)); };
  const std::vector<double>& shape = r.values("shape", 4);
  const std::vector<double>& threads = r.values("threads", fields);
  const int gridWidth = std::max(1, whole(shape[0]));
  const int blockWidth = std::max(1, whole(shape[2]));
  Grid grid{say("{} × {} blocks of {} × {} threads", shape[0], shape[1], shape[2], shape[3]),
            whole(r.number("width")),
            whole(r.number("height")),
            {}};
  for (size_t i = 0; i + fields <= threads.size(); i += fields) {
    Grid::Cell cell{whole(threads[i]),     whole(threads[i + 1]), whole(threads[i + 2]),
                    whole(threads[i + 3]), whole(threads[i + 4]), {}};
    cell.formula = r.setting("launch") == "1d-1d"
                       ? fmt::format("i = blockIdx.x·blockDim.x + threadIdx.x = {}·{} + {} = {}", cell.block,
                                     blockWidth, cell.thread, cell.y * grid.width + cell.x)
                       : fmt::format(
                             "x = blockIdx.x·blockDim.x + threadIdx.x = {}·{} + {} = {}\ny = blockIdx.y·blockDim.y + "
                             "threadIdx.y = {}·{} + {} = {}",
                             cell.block % gridWidth, blockWidth, cell.thread % blockWidth, cell.x,
                             cell.block / gridWidth, shape[3], cell.thread / blockWidth, cell.y);
    grid.cells.push_back(std::move(cell));
  }
  return grid;
}

void show(const ExperimentResult& r, Presentation& p) {
  const Grid grid = gridOf(r);
  const auto threads = static_cast<double>(grid.cells.size());
  const double elements = r.number("width") * r.number("height");
  const std::string launched = p.fact("threads", say("Threads"), threads, Unit::Count);
  const std::string blocks =
      p.fact("blocks", say("Blocks"), r.values("shape")[0] * r.values("shape", 2)[1], Unit::Count);
  const std::string idle = p.fact("idle", say("Idle threads"), threads - elements, Unit::Count);
  p.headline = say("{} blocks bring {} threads for {} elements; {} fall outside the matrix and stay idle", blocks,
                   launched, asCount(elements), idle);
  p.picture("grid", say("Grid"), {grid});

  Lines::Line order{say("Measured"), {}, {}, Ink::Kernel, Lines::Style::Points};
  std::istringstream printed(r.text("printed"));
  for (int block = 0, warp = 0; printed >> block >> warp;) {
    order.x.push_back(static_cast<double>(order.x.size() + 1));
    order.y.push_back(block);
  }
  p.picture("printf", say("printf order"),
            {Lines{say("Each warp prints one line; in the order of the blocks, these would be stairs"),
                   {say("Order of arrival")},
                   {say("Block")},
                   {order}}});
}

}  // namespace

Experiment describe() {
  return {
      .topic = Topic::WarpsAndSms,
      .name = phrase("Thread indices"),
      .question = phrase("Which thread computes which element?"),
      .explanation =
          phrase("A launch makes a grid of blocks, and each block is cut into warps of 32 consecutive threads, x "
                 "first. Every thread works out its element from its block's and its own index. The grid is rounded up "
                 "to whole blocks, so threads past the edge must do nothing. Point at an element to see its thread."),
      .guaranteed = phrase("The indices, and how a block is cut into warps."),
      .observed = phrase("Which SM runs a block, and the order of printed lines."),
      .parameters = {Parameter::choice("launch", phrase("Grid / block"),
                                       {{"2d-2d", "2D / 2D"}, {"2d-1d", "2D / 1D"}, {"1d-1d", "1D / 1D"}}),
                     Parameter::number("width", phrase("Width"), 40, {32, 40, 64}, {1, 64}),
                     Parameter::number("height", phrase("Height"), 14, {8, 14}, {1, 32})},
      .variants = {{"add", phrase("Matrix addition")}},
      .present = show,
      .clock = Clock::Stamps,
  };
}

}  // namespace wb::thread_index
