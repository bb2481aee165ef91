#pragma once

#include <map>

#include "gpu/base/units.h"

namespace wb::emulator {

/// When a copy engine, or the SMs as a whole, are taken. Work is booked in order of issue into the first gap that
/// holds it, so that a program's own clocks can be answered before its later calls are known.
class Engine {
 public:
  /// Gives the start. Bookings that ended before `now` are dropped.
  Nanoseconds book(Nanoseconds earliest, Nanoseconds duration, Nanoseconds now) {
    startsByEnd_.erase(startsByEnd_.begin(), startsByEnd_.lower_bound(now));
    Nanoseconds start = earliest;
    for (auto taken = startsByEnd_.upper_bound(start); taken != startsByEnd_.end() && taken->second < start + duration;
         ++taken)
      start = taken->first;
    if (duration <= 0) return start;
    // Bookings that touch are joined, so that a long queue is passed in one step.
    const auto before = startsByEnd_.extract(start);
    startsByEnd_[start + duration] = before ? before.mapped() : start;
    return start;
  }

 private:
  std::map<Nanoseconds, Nanoseconds> startsByEnd_;
};

}  // namespace wb::emulator
