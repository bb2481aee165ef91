#include "gpu/emulator/device/execution/warp.h"

#include <algorithm>

namespace wb::emulator {

void Warp::start(const Routine& kernel, LaneMask lanes) {
  if (root_.routine == nullptr) {
    root_.routine = &kernel;
    root_.localEnd = kernel.localBytes;
    root_.registers = Pages(kernel.frameBytes);
    local.reserve(kernel.localBytes);
  }
  live = root_.lanes = lanes;
  instructions = fullSlices = 0;
  clock = {};
  polling = {};
  paths_.clear();
  paths_.push_back({&root_, kernel.entry, lanes});
}

void Warp::add(const Path& path) {
  for (Path& other : paths_) {
    if (other.block != path.block || other.frame != path.frame || other.state != path.state) continue;
    other.lanes |= path.lanes;
    other.gonePast = (other.gonePast | path.gonePast) & ~other.lanes;
    return;
  }
  paths_.push_back(path);
}

bool Warp::takeReady(Path& path) {
  Path* best = nullptr;
  for (Path& other : paths_) {
    if (other.state != Path::State::Ready) continue;
    if (best == nullptr || std::pair(best->frame->depth, other.block) < std::pair(other.frame->depth, best->block))
      best = &other;
  }
  if (best == nullptr) return false;
  path = *best;
  if (best != &paths_.back()) *best = paths_.back();
  paths_.pop_back();
  return true;
}

std::uint32_t Warp::lowestReady(const Frame* frame) const {
  std::uint32_t lowest = ~0U;
  for (const Path& path : paths_) {
    if (path.frame == frame && path.state == Path::State::Ready) lowest = std::min(lowest, path.block);
  }
  return lowest;
}

void Warp::takeAll(Path::State state, std::vector<Path>& taken) {
  taken.clear();
  std::erase_if(paths_, [&](const Path& path) {
    if (path.state == state) taken.push_back(path);
    return path.state == state;
  });
}

Frame* Warp::enter(const Routine& routine, const Path& caller) {
  if (spareFrames_.empty()) spareFrames_.push_back(frames_.emplace_back(std::make_unique<Frame>()).get());
  Frame* frame = spareFrames_.back();
  spareFrames_.pop_back();
  frame->routine = &routine;
  frame->caller = caller.frame;
  frame->callBlock = caller.block;
  frame->depth = caller.frame->depth + 1;
  frame->localBase = caller.frame->localEnd;
  frame->localEnd = frame->localBase + routine.localBytes;
  frame->lanes = caller.lanes;
  if (frame->registers.size() < routine.frameBytes) frame->registers = Pages(routine.frameBytes);
  local.reserve(frame->localEnd);
  return frame;
}

void Warp::leave(Frame* frame, LaneMask lanes) {
  frame->lanes &= ~lanes;
  if (frame->lanes == 0 && frame != &root_) spareFrames_.push_back(frame);
}

}  // namespace wb::emulator
