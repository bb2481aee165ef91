#pragma once

#include <span>

#include "gpu/model/trace.h"

// The orderings that CUDA guarantees. The predictor obeys them and the explainer looks them up.
namespace wb {

/// One call, or one piece of its GPU work, in the order of issue.
struct Step {
  enum class Role : std::uint8_t {
    Free,    ///< Takes no part in any ordering.
    Work,    ///< Queued in `stream`.
    Marker,  ///< Queued in `stream`, and takes no time: an event's record, or a wait for `record`.
    AwaitStream,
    AwaitEvent,
    AwaitDevice,
  };
  Role role = Role::Free;
  std::uint32_t stream = kNone;
  std::uint32_t record = kNone;  ///< The step that last recorded the event; kNone makes the wait do nothing.
  int process = 0;
};

/// The role of a call itself, apart from any GPU work that it issues.
Step::Role roleOf(Action action);

enum class Rule : std::uint8_t { StreamOrder, LegacyStream, Event, Device };

struct Dependency {
  std::uint32_t step;  ///< An earlier one.
  Rule rule;
};

/// For each step, the steps that must finish first. Dependencies that others imply are left out, so the size is linear.
class Ordering {
 public:
  Ordering(const std::vector<Step>& steps, const std::vector<Stream>& streams);
  [[nodiscard]] std::span<const Dependency> of(size_t step) const {
    return std::span(edges_).subspan(first_[step], first_[step + 1] - first_[step]);
  }

 private:
  std::vector<Dependency> edges_;
  std::vector<std::uint32_t> first_{0};
};

}  // namespace wb
