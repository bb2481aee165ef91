#include <filesystem>

#include "gpu/predictor/predictor.h"
#include "tests/figure/drawing.h"
#include "ui/export/pdf.h"
#include "ui/export/picture_export.h"
#include "ui/widgets/jobs.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace wb::test {
namespace {

class PictureExport : public Drawing {
 protected:
  static std::string textOfPdf(const std::string& path) { return execute({{"pdftotext", path, "-"}, {}}).out; }
  [[nodiscard]] bool leftNothing() const { return std::filesystem::is_empty(folder_.path()); }
};

/// The share of patches that differ. Patches, since a recorded text may be replayed half a pixel higher or lower.
double differenceOf(QImage a, QImage b) {
  for (QImage* image : {&a, &b})
    *image = image->scaled(image->size() / 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  int differing = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) differing += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 32 ? 1 : 0;
  }
  return static_cast<double>(differing) / (a.width() * a.height());
}

TEST_F(PictureExport, RefusesAStageThatThePictureLacks) {
  const auto refusalOf = [&](const char* experiment, int stage) {
    Scene scene = sceneOf(recorded(experiment));
    scene.stage = stage;
    return refusal([&] { exportPicture(scene, {{640, 360}}, folder_ / "a.svg"); });
  };
  EXPECT_THAT(refusalOf("bank-conflicts", 99), HasSubstr("stages 1 to 4, not 99"));
  EXPECT_THAT(refusalOf("bank-conflicts", -1), HasSubstr("not -1"));
  EXPECT_THAT(refusalOf("pipeline", 1), HasSubstr("no stages"));
  EXPECT_TRUE(leftNothing());
  EXPECT_EQ(refusalOf("bank-conflicts", 4), "");
}

TEST_F(PictureExport, OfARangeHoldsNoNameFromOutsideIt) {
  // The kernel on show comes late because of secret host work, and a secret kernel waits after it.
  const std::string text =
      "stream secretbefore\nstream shown\nstream secretafter\nkernel 100us on secretbefore\nhost 3ms\nhost 1ms\n"
      "kernel 4ms on shown\nsync shown\nkernel 3ms on secretafter\nkernel 3ms on secretafter";
  ScenarioResult result = predict(text, GpuProfile::load("h200"));
  Trace& trace = result.variants[0].trace;
  trace.names.emplace_back("secretKernel");
  for (Span& span : trace.spans) {
    if (span.line == 5 || (span.onGpu() && trace.streams[span.stream].name != "shown"))
      span.name = static_cast<std::uint32_t>(trace.names.size() - 1);
  }
  Scene scene = sceneOf(share(result));
  scene.options.callouts = scene.options.criticalPath = true;
  const auto exported = [&] {
    for (const char* name : {"a.svg", "a.pdf"}) exportPicture(scene, PageSpec::slide(), folder_ / name);
    return std::array{readFile(folder_ / "a.svg", kMiB), textOfPdf(folder_ / "a.pdf")};
  };
  EXPECT_THAT(exported(), ::testing::Each(AllOf(HasSubstr("secretKernel"), HasSubstr("secretafter"))));
  scene.range = {3500 * kMicrosecond, 7 * kMillisecond};
  EXPECT_THAT(exported(), ::testing::Each(AllOf(HasSubstr("the host issued it late"), Not(HasSubstr("secret")),
                                                Not(HasSubstr("held the host")))));
}

TEST_F(PictureExport, FromAJobLooksTheSame) {
  for (const char* experiment : {"pipeline", "coalescing", "copy-bandwidth"}) {
    const Scene scene = sceneOf(recorded(experiment));
    runWithProgress(nullptr, "Exporting", [&](const Monitor& monitor) {
      for (const char* name : {"job.png", "job.pdf", "job.svg"})
        exportPicture(scene, PageSpec::slide(), folder_ / name, monitor);
    });
    EXPECT_LT(differenceOf(QImage(qstr(folder_ / "job.png")), renderImage(scene, PageSpec::slide())), 0.0001)
        << experiment;
    exportPicture(scene, PageSpec::slide(), folder_ / "direct.pdf");
    EXPECT_EQ(textOfPdf(folder_ / "job.pdf"), textOfPdf(folder_ / "direct.pdf")) << experiment;
    EXPECT_THAT(readFile(folder_ / "job.svg", kMiB), HasSubstr("NVIDIA"));
  }
}

TEST_F(PictureExport, StopsWhenCancelledAndLeavesNothing) {
#ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler disabler;  // Qt 6.4's PNG writer loses its row pointers when a write fails.
#endif
  std::vector<double> progress;
  Monitor monitor([&](double done) {
    progress.push_back(done);
    if (done > 0.3) monitor.cancel();
  });
  EXPECT_THROW(exportPicture(sceneOf(recorded("pipeline")), {{4000, 3000}}, folder_ / "a.png", monitor), Cancelled);
  EXPECT_TRUE(std::ranges::is_sorted(progress));
  EXPECT_LT(progress.back(), 0.6);
  EXPECT_TRUE(leftNothing());
}

TEST_F(PictureExport, WritesPagesWithoutKeepingTheirScenes) {
  std::weak_ptr<Exhibit> previous;
  std::vector<size_t> painted;
  Monitor monitor;
  const auto paint = [&](size_t page, QPainter& /*painter*/, const SceneDrawer& draw) {
    EXPECT_TRUE(previous.expired());
    const Scene scene = sceneOf(recorded("pipeline"));
    previous = scene.exhibit;
    draw(scene, {0, 0, 640, 360});
    painted.push_back(page);
    if (page == 2) monitor.cancel();
  };
  EXPECT_THROW(writePdf(folder_ / "a.pdf", "Title", {640, 360}, 9, paint, monitor), Cancelled);
  EXPECT_THAT(painted, ElementsAre(0, 1, 2));
  EXPECT_TRUE(leftNothing());
  writePdf(folder_ / "a.pdf", "Title", {640, 360}, 2, paint);
  EXPECT_EQ(std::ranges::count(textOfPdf(folder_ / "a.pdf"), '\f'), 2);
}

}  // namespace
}  // namespace wb::test
