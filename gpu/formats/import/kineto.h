#pragma once

#include "gpu/formats/import/chrome_event.h"
#include "gpu/formats/import/profile_builder.h"

namespace wb {

/// Gives the PyTorch profiler's events their meaning, in its old and new categories alike.
class KinetoEvents {
 public:
  explicit KinetoEvents(ProfileBuilder& profile) : profile_(profile) {}
  void add(const ChromeEvent& event);

 private:
  void addWork(const ChromeEvent& event, Span span);
  std::uint32_t threadOf(const ChromeEvent& event);

  ProfileBuilder& profile_;
};

}  // namespace wb
