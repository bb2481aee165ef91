#pragma once

#include <stdexcept>
#include <string>

namespace wb {

/// A place in text that the user typed. Both count from 1; 0 means unknown.
struct TextPlace {
  int line = 0;
  int column = 0;
};

/// Bad arguments or input. The command line exits with status 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message, TextPlace place = {}) : std::runtime_error(message), place_(place) {}
  [[nodiscard]] TextPlace place() const { return place_; }

 private:
  TextPlace place_;
};

/// Valid input that could not be carried out. The command line exits with status 1.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("Cancelled") {}
};

}  // namespace wb
