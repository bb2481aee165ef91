#pragma once

#include "gpu/catalogue/picture.h"

namespace wb {

/// A named figure of a result. Lessons quote it as {key}.
struct Fact {
  std::string key;
  std::string label;
  std::string value;
};

/// What a result means, in the current language.
struct Presentation {
  std::string title;
  std::string subtitle;  ///< The settings.
  std::string headline;
  std::string provenance;
  bool effectSeen = true;  ///< False when the experiment's effect did not appear; the headline then says so.
  std::vector<Fact> facts;
  std::vector<Picture> pictures;
  std::vector<ResultPtr> results;  ///< What the pictures point into. The first is the subject.

  /// Adds a fact and returns its text, for use in the headline.
  std::string fact(std::string key, std::string label, double value, Unit unit) {
    return facts.emplace_back(Fact{std::move(key), std::move(label), formatted(value, unit)}).value;
  }
  /// Adds a picture of panels side by side.
  void picture(std::string key, std::string name, std::vector<Panel> panels, std::vector<double> widths = {}) {
    pictures.push_back({std::move(key), std::move(name), {{std::move(panels), 1, std::move(widths)}}});
  }
  /// Adds a row of panels under the latest picture.
  void below(std::vector<Panel> panels, double height) { pictures.back().rows.push_back({std::move(panels), height}); }
  [[nodiscard]] const Result& result() const { return *results.front(); }
  [[nodiscard]] size_t pictureIndexOrFirst(const std::string& key) const {
    return static_cast<size_t>(std::ranges::find(pictures, key, &Picture::key) - pictures.begin()) % pictures.size();
  }
  /// Throws InputError, listing the keys, when there is no such picture.
  [[nodiscard]] size_t pictureIndex(const std::string& key) const;
};

Presentation present(const ResultPtr& result);
/// Puts the traces of `baseline` above those of the presentation's timelines, on the same axis.
void addBaseline(Presentation& presentation, const ResultPtr& baseline);
/// A variant's total time: untraced where that was measured.
const Spread& totalOf(const Variant& variant);

/// "7.6 ms untraced (7.5 ms to 7.7 ms, 7 runs) · 7.7 ms traced"
std::string describeTimes(const Variant& variant);

}  // namespace wb
