#include <filesystem>

#include "gpu/emulator/toolchain/toolkit.h"
#include "gpu/engine/program_pictures.h"
#include "gpu/engine/stepper.h"
#include "gpu/present/program_presentation.h"
#include "tests/figure/drawing.h"
#include "tests/figure/flaws.h"

namespace wb::test {
namespace {

class ProgramGeometry : public Drawing {
 protected:
  void SetUp() override {
    if (emulator::findNvcc().empty()) GTEST_SKIP() << "no nvcc";
  }

  /// A file under tests/programs/sources, with the first `from` in it replaced.
  static ResultPtr checked(const std::string& name, const std::string& from = {}, const std::string& to = {}) {
    emulator::CheckRequest request;
    request.folder = sourcePath("tests/programs/sources");
    std::string text = readFile(request.folder + "/" + name, kMiB);
    request.sources = {name};
    request.unsaved = {{name, text.replace(text.find(from), from.size(), to)}};
    request.profile = GpuProfile::load("h200");
    request.keep.affordable = true;
    return share(emulator::checkProgram(request));
  }

  /// On a slide, and beside the editor.
  static void expectSound(const Presentation& shown, const std::string& key, const std::string& name) {
    Scene scene{std::make_shared<Exhibit>(shown), shown.pictureIndex(key)};
    for (const QSize size : {kSlideSize, kBesideEditorSize}) {
      scene.options.code = size == kSlideSize;
      EXPECT_EQ(joined(flawsInTexts(reportOn(scene, size), size), "; "), "")
          << name << ", " << key << ", " << size.width();
    }
  }

  template <typename Kind>
  static std::vector<Kind> panelsIn(const Presentation& shown, const std::string& key) {
    std::vector<Kind> found;
    for (const Picture::Row& row : shown.pictures[shown.pictureIndex(key)].rows) {
      for (const Panel& panel : row.panels) {
        if (const auto* wanted = std::get_if<Kind>(&panel)) found.push_back(*wanted);
      }
    }
    return found;
  }
};

TEST_F(ProgramGeometry, OfEveryFault) {
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("tests/programs/sources/faulty"))) {
    const std::string name = file.path().filename();
    const ResultPtr result = checked("faulty/" + name);
    for (const char* language : {"zh_CN", "en"}) {
      setLanguage(language);
      const Presentation shown = presentProgram(result, nullptr, {}, "findings");
      for (const Picture& picture : shown.pictures) expectSound(shown, picture.key, name + ", " + language);
    }
  }
}

TEST_F(ProgramGeometry, ARaceIsTwoLinesMeetingAtOneElement) {
  const ResultPtr result = checked("faulty/missing_barrier.cu");
  const Meeting meeting = panelsIn<Meeting>(presentProgram(result, nullptr, {}, "findings"), "findings").at(0);
  EXPECT_EQ(meeting.parties.at(0).code, "s[threadIdx.x] = threadIdx.x;");
  EXPECT_EQ(meeting.parties.at(0).kind, AccessKind::Store);
  EXPECT_EQ(meeting.parties.at(1).place, "line 5");
  EXPECT_EQ(meeting.zones.at(0).cells.at(meeting.target), meeting.targetName);
  const Presentation stepped = presentProgram(result, nullptr, {}, "steps");
  EXPECT_THAT(stepped.headlineOf(stepped.pictureIndex("steps")), HasSubstr("line 5"));
}

TEST_F(ProgramGeometry, AListingNamesEveryKindOfFaultOnALine) {
  const ResultPtr result = checked("faulty/missing_barrier.cu", "data[threadIdx.x]", "data[threadIdx.x + 1]");
  const Listing listing = panelsIn<Listing>(presentProgram(result, nullptr, {}, "listing"), "listing").at(0);
  const auto line = std::ranges::find(listing.sides.at(0).lines, 5, &Listing::Line::number);
  ASSERT_NE(line, listing.sides[0].lines.end());
  EXPECT_THAT(line->remark, ::testing::AllOf(HasSubstr("race"), HasSubstr("out of bounds")));
}

TEST_F(ProgramGeometry, OfEveryLineAndStepOfTheUsualKernels) {
  const ResultPtr result = checked("pictures/small_kernels.cu");
  const ProgramPresenter presenter(result);
  for (const LineMargin& margin : presenter.margins()) {
    const ProgramFocus focus{.line = margin.source.line};
    expectSound(presentProgram(result, nullptr, focus, "access"), "access", fmt::format("line {}", focus.line));
  }
  for (size_t launch = 0; launch < result->as<ProgramResult>()->launches.size(); ++launch) {
    ProgramFocus focus{.launch = launch};
    const StepsPtr steps = stepsOf(result, presenter.choiceOf(focus));
    for (const char* key : {"footprint", "listing", "lines", "kernels"})
      expectSound(presenter.present(focus, steps.get()), key, steps->kernel);
    for (size_t own = 0; own < std::min<size_t>(12, steps->stepsOfWarps[0].size()); ++own) {
      focus.step = steps->stepsOfWarps[0][own];
      expectSound(presenter.present(focus, steps.get()), "steps",
                  fmt::format("{}, step {}", steps->kernel, focus.step));
    }
  }

  const Presentation column = presentProgram(result, nullptr, {.line = 27}, "access");
  const Banks banks = panelsIn<Banks>(column, "access").at(0);
  EXPECT_EQ(describe(scheduleBanks(banks.access)), "32-way conflict: 32 passes");
  EXPECT_THAT(banks.describe(3), ::testing::StartsWith("Lane 3: tile[3]["));
  const Presentation sum = presentProgram(result, nullptr, {.line = 16}, "steps");
  EXPECT_EQ(panelsIn<Mask>(sum, "steps").at(0).rows.at(0).active, 0x55555555U);
  EXPECT_EQ(panelsIn<Cells>(sum, "steps").at(0).rows.at(0).cells.at(2).value, "5");
  EXPECT_THAT(refusal([&] { presentProgram(result, nullptr, {.launch = 5}, "steps"); }), HasSubstr("at most 5"));

  const ResultPtr padded = checked("pictures/small_kernels.cu", "tile[32][32]", "tile[32][33]");
  expectSound(presentProgram(padded, result, {}, "compare"), "compare", "padded");
}

}  // namespace
}  // namespace wb::test
