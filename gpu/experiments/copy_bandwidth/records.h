#pragma once

#include "gpu/experiments/shared/records.h"

namespace wb::copy_bandwidth {

/// Bytes per nanosecond, for copies of one size.
struct Rates {
  double bytes;
  double pinnedUp;
  double pinnedDown;
  double both;  ///< Pinned, in both directions together.
  double pageableUp;
  double pageableDown;

  void eachField(auto visit) {
    visit("bytes", bytes);
    visit("pinnedUp", pinnedUp);
    visit("pinnedDown", pinnedDown);
    visit("both", both);
    visit("pageableUp", pageableUp);
    visit("pageableDown", pageableDown);
  }
};

}  // namespace wb::copy_bandwidth
