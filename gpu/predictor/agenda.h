#pragma once

#include <functional>
#include <queue>

#include "gpu/base/units.h"

namespace wb {

/// The clock of a discrete-event simulation. Things due at the same time happen in the order of their scheduling.
class Agenda {
 public:
  [[nodiscard]] Nanoseconds now() const { return now_; }

  /// An action that captures more than 16 bytes costs an allocation.
  void after(Nanoseconds delay, std::function<void()> action) {
    if (freeSlots_.empty()) {
      freeSlots_.push_back(static_cast<std::uint32_t>(actions_.size()));
      actions_.emplace_back();
    }
    const std::uint32_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    actions_[slot].swap(action);
    due_.push({now_ + delay, scheduled_++, slot});
  }

  void run() {
    while (!due_.empty()) {
      const Item item = due_.top();
      due_.pop();
      now_ = item.time;
      const std::function<void()> action = std::move(actions_[item.slot]);
      freeSlots_.push_back(item.slot);
      action();
    }
  }

 private:
  /// The actions stay out of the heap, which would move each of them several times.
  struct Item {
    Nanoseconds time;
    std::uint32_t order;
    std::uint32_t slot;

    bool operator<(const Item& other) const { return time != other.time ? time > other.time : order > other.order; }
  };
  std::priority_queue<Item> due_;
  std::vector<std::function<void()>> actions_;
  std::vector<std::uint32_t> freeSlots_;
  Nanoseconds now_ = 0;
  std::uint32_t scheduled_ = 0;
};

}  // namespace wb
