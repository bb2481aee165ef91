#include "ui/export/page/program_tabs.h"

#include <numeric>
#include <set>

#include "gpu/engine/program_pictures.h"
#include "gpu/engine/stepper.h"
#include "gpu/present/program_presentation.h"
#include "gpu/present/program_wording.h"
#include "ui/figure/language.h"

namespace wb {
namespace {

constexpr size_t kMostSheets = 16;
constexpr size_t kMostStepSheets = 4;
constexpr std::ptrdiff_t kMostStepFrames = 64;

/// All of a block's steps where they are few; or else those of the leading warp that lie round `start`, and that one.
std::vector<StepIndex> stepsWorthKeeping(const BlockSteps& steps, StepIndex start) {
  std::vector<StepIndex> kept = steps.stepsOfWarps.at(steps.choice.warp);
  if (std::ssize(steps.steps) <= kMostStepFrames) {
    kept.resize(steps.steps.size());
    std::iota(kept.begin(), kept.end(), 0);
  }
  auto place = std::ranges::lower_bound(kept, start);
  if (place == kept.end() || *place != start) place = kept.insert(place, start);
  const std::ptrdiff_t count = std::min(std::ssize(kept), kMostStepFrames);
  const auto first = std::clamp<std::ptrdiff_t>(place - kept.begin() - count / 2, 0, std::ssize(kept) - count);
  return {kept.begin() + first, kept.begin() + first + count};
}

std::string labelOfFinding(const ProgramResult& program, size_t index) {
  return fmt::format("{}. {}", index + 1, titleOf(program.findings[index].kind));
}

class ProgramTabs {
 public:
  ProgramTabs(const FrameMaker& maker, const Presentation& shown, const ProgramFocus& focus, bool seeksStep)
      : maker_(maker),
        result_(shown.results.front()),
        program_(*result_->as<ProgramResult>()),
        presenter_(result_),
        focus_(focus),
        seeksStep_(seeksStep) {
    focus_.finding = std::min(focus.finding, std::max<size_t>(program_.findings.size(), 1) - 1);
  }

  /// Empty for a picture that has only the one sheet.
  [[nodiscard]] QJsonObject tabFor(const Picture& picture) const {
    using namespace program_picture;
    const std::vector<Subtopic> subtopics = picture.key == kFindings ? findings()
                                            : picture.key == kAccess ? lines()
                                            : picture.key == kSteps || picture.key == kFootprint
                                                ? kernels()
                                                : std::vector<Subtopic>();
    QJsonArray sheets;
    qsizetype start = 0;
    for (const auto& [label, focus] : subtopics) {
      if (focus == focus_) start = sheets.size();
      sheets.append(sheetAt(focus, picture.key, label));
    }
    return sheets.isEmpty() ? QJsonObject() : tabOf(picture, sheets, start);
  }

 private:
  struct Subtopic {
    QString label;
    ProgramFocus focus;
  };

  [[nodiscard]] std::vector<Subtopic> findings() const {
    std::vector<Subtopic> all;
    for (size_t i = 0; i < program_.findings.size(); ++i) {
      if (i >= kMostSheets && i != focus_.finding) continue;
      all.push_back({qstr(labelOfFinding(program_, i)), i == focus_.finding ? focus_ : ProgramFocus{.finding = i}});
    }
    return all;
  }

  [[nodiscard]] std::vector<Subtopic> lines() const {
    std::vector<Subtopic> all;
    bool hasOwn = false;
    for (const LineMargin& margin : presenter_.margins()) {
      const bool own = margin.source == presenter_.lineOf(focus_);
      if (!own && (margin.accesses.empty() || all.size() >= kMostSheets)) continue;
      hasOwn = hasOwn || own;
      all.push_back({qstr(shortPlaceOf(margin.source) + "  " + shortened(codeAt(program_, margin.source), 48)),
                     own ? focus_ : ProgramFocus{margin.source.file, margin.source.line}});
    }
    return hasOwn ? all : std::vector<Subtopic>();
  }

  [[nodiscard]] std::vector<Subtopic> kernels() const {
    std::vector<Subtopic> all;
    const size_t own = presenter_.launchOf(focus_);
    const auto runOf = [&](size_t launch) -> const KernelRun& {
      return program_.kernels.at(program_.launches.at(launch));
    };
    std::set<std::string> seen{runOf(own).signature};
    for (size_t launch = 0; launch < program_.launches.size(); ++launch) {
      if (launch != own &&
          (seen.size() >= kMostStepSheets || !program_.canStep(launch) || !seen.insert(runOf(launch).signature).second))
        continue;
      all.push_back({qsay("Launch {}: {}", launch + 1, shortened(runOf(launch).name)),
                     launch == own ? focus_ : ProgramFocus{.launch = launch}});
    }
    return all;
  }

  [[nodiscard]] StepIndex openingStep(const BlockSteps& steps, const ProgramFocus& focus) const try {
    const size_t step = seeksStep_ && focus.step == 0
                            ? firstStepOfInterest(program_, steps, focus, presenter_.lineOf(focus))
                            : focus.step;
    return static_cast<StepIndex>(std::min(step, steps.steps.size() - 1));
  } catch (const InputError&) {
    return 0;  // The line was chosen for another picture, and this warp never runs it.
  }

  [[nodiscard]] QJsonObject sheetAt(ProgramFocus focus, const std::string& key, const QString& label) const {
    const BlockChoice choice = presenter_.choiceOf(focus);
    const StepsPtr steps = program_.canStep(choice.launch) ? stepsOf(result_, choice, maker_.monitor()) : nullptr;
    const auto presented = [&] { return presenter_.present(focus, steps.get(), whyInputIsMissing()); };
    if (key != program_picture::kSteps || !steps || steps->steps.empty()) {
      const Presentation shown = presented();
      return maker_.sheetOf(shown, shown.pictureIndex(key), label);
    }
    const StepIndex opening = openingStep(*steps, focus);
    QJsonArray frames;
    qsizetype start = 0;
    for (const StepIndex step : stepsWorthKeeping(*steps, opening)) {
      if (step == opening) start = frames.size();
      focus.step = step;
      const Presentation shown = presented();
      QJsonObject frame = maker_.frameOf(shown, shown.pictureIndex(key));
      frame["label"] = qsay("{} of {}", asCount(step + 1), asCount(steps->steps.size()));
      frames.append(frame);
    }
    return {{"label", label}, {"frames", frames}, {"start", start}};
  }

  const FrameMaker& maker_;
  ResultPtr result_;
  const ProgramResult& program_;
  ProgramPresenter presenter_;
  ProgramFocus focus_;
  bool seeksStep_;
};

}  // namespace

QJsonArray programTabsOf(const FrameMaker& maker, const Presentation& shown, const ProgramFocus& focus,
                         bool seeksStep) {
  const ProgramTabs program(maker, shown, focus, seeksStep);
  QJsonArray tabs;
  for (size_t index = 0; index < shown.pictures.size(); ++index) {
    const QJsonObject tab = program.tabFor(shown.pictures[index]);
    tabs.append(tab.isEmpty() ? tabOf(shown.pictures[index], {maker.sheetOf(shown, index)}) : tab);
  }
  return tabs;
}

Commentary findingsInWords(const ProgramResult& program) {
  using enum Paragraph::Style;
  Commentary words;
  for (size_t index = 0; index < std::min(program.findings.size(), kMostSheets); ++index) {
    words.push_back({Strong, labelOfFinding(program, index)});
    words.push_back({Plain, inQuotes(program.findings[index].message.shown())});
    words.push_back({Plain, inQuotes(program.findings[index].fix.shown())});
  }
  return words;
}

}  // namespace wb
