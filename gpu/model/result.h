#pragma once

#include <memory>
#include <utility>
#include <variant>

#include "gpu/model/experiment_result.h"
#include "gpu/model/program_result.h"

namespace wb {

/// Everything that one run, prediction, import or emulation found. Its kind is the type that it holds.
struct Result {
  using Kinds = std::variant<ExperimentResult, SweepResult, ScenarioResult, TraceResult, ProgramResult>;
  Kinds content;

  /// Null unless it holds a `Kind`, or something derived from one.
  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::visit(
        [](const auto& held) -> const Kind* {
          if constexpr (std::is_convertible_v<decltype(&held), const Kind*>) return &held;
          return nullptr;
        },
        content);
  }
  template <typename Kind>
  Kind* as() {
    return const_cast<Kind*>(std::as_const(*this).as<Kind>());
  }
  [[nodiscard]] const Provenance& provenance() const { return *as<Provenance>(); }
  Provenance& provenance() { return *as<Provenance>(); }
  bool operator==(const Result&) const = default;
};

using ResultPtr = std::shared_ptr<const Result>;

/// Results never change once they are shared.
inline ResultPtr share(Result result) { return std::make_shared<const Result>(std::move(result)); }
inline ResultPtr share(Result::Kinds content) { return share(Result{std::move(content)}); }

}  // namespace wb
