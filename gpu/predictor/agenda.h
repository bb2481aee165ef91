#pragma once

#include <functional>
#include <queue>

#include "gpu/base/units.h"

namespace wb {

/// The clock of a discrete-event simulation. Things due at the same time happen in the order of their scheduling.
class Agenda {
 public:
  [[nodiscard]] Nanoseconds now() const { return now_; }
  void after(Nanoseconds delay, std::function<void()> action) {
    due_.push({now_ + delay, scheduled_++, std::move(action)});
  }
  void run() {
    while (!due_.empty()) {
      const Item item = due_.top();
      due_.pop();
      now_ = item.time;
      item.action();
    }
  }

 private:
  struct Item {
    Nanoseconds time;
    std::uint64_t order;
    std::function<void()> action;

    bool operator<(const Item& other) const { return time != other.time ? time > other.time : order > other.order; }
  };
  std::priority_queue<Item> due_;
  Nanoseconds now_ = 0;
  std::uint64_t scheduled_ = 0;
};

}  // namespace wb
