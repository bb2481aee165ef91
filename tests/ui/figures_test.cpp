#include "tests/ui/driver.h"
#include "tests/ui/suites.h"
#include "ui/export/picture_export.h"

namespace wb::test {
namespace {

std::uint32_t nthOfKind(const Variant& variant, SpanKind kind, int nth) {
  std::uint32_t index = 0;
  while (variant.trace.spans.at(index).kind != kind || nth-- > 0) ++index;
  return index;
}

}  // namespace

void Figures::zoomsPansAndFits() {
  Driver user;
  FigureView& figure = user.figure();
  const std::uint32_t kernel = nthOfKind(user.timed().variants[0], SpanKind::Kernel, 0);
  const QPoint centre = figure.centreOf(0, kernel);
  QWheelEvent wheel(centre, figure.mapToGlobal(centre), {}, {0, 360}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&figure, &wheel);
  const Interval zoomed = figure.scene().range.value();
  QVERIFY(std::abs(static_cast<double>(zoomed.end - zoomed.start) /
                       static_cast<double>(user.timed().variants[0].trace.end()) -
                   0.512) < 0.01);
  QVERIFY2(std::abs(figure.centreOf(0, kernel).x() - centre.x()) <= 2, "the time under the pointer stays there");
  QTest::mousePress(&figure, Qt::LeftButton, {}, centre);
  QTest::mouseMove(&figure, centre - QPoint(60, 0));
  QTest::mouseRelease(&figure, Qt::LeftButton, {}, centre - QPoint(60, 0));
  QVERIFY(std::abs(figure.centreOf(0, kernel).x() - (centre.x() - 60)) <= 2);
  QTest::mouseDClick(&figure, Qt::LeftButton, {}, centre);
  QVERIFY(!figure.scene().range);
}

void Figures::explainsAClickedSpanOrGap() {
  Driver user;
  FigureView& figure = user.figure();
  const Variant& chunked = user.timed().variant("chunked");
  const std::uint32_t upload = nthOfKind(chunked, SpanKind::Upload, 3);
  const QPoint centre = figure.centreOf(1, upload);
  QMouseEvent hover(QEvent::MouseMove, centre, figure.mapToGlobal(centre), Qt::NoButton, Qt::NoButton, {});
  QApplication::sendEvent(&figure, &hover);
  QVERIFY(figure.details().contains("64 MiB"));
  for (const QPoint point : {centre, centre - QPoint(120, 0)}) {
    QTest::keyClick(&figure, Qt::Key_Escape);
    QTest::mouseClick(&figure, Qt::LeftButton, {}, point);
    QCOMPARE(figure.selection().span, upload);
    const QString why = user.find<QTextEdit>("why").toPlainText();
    QVERIFY2(why.contains("the copy engine was busy") && why.contains("Inferred") && why.contains("cudaMemcpyAsync("),
             qPrintable(why));
  }
}

void Figures::isWorkedByKeyboard() {
  Driver user;
  FigureView& figure = user.figure();
  for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Right}) QTest::keyClick(&figure, key);
  QVERIFY(figure.details().startsWith("process"));
  const QImage before = figure.grab().toImage();
  QTest::keyClick(&figure, Qt::Key_M);
  QVERIFY2(figure.grab().toImage() != before, "the ruler shows");
  QTest::keyClick(&figure, Qt::Key_Plus);
  QVERIFY(figure.scene().range.has_value());
  QTest::keyClick(&figure, Qt::Key_0);
  QVERIFY(!figure.scene().range);
  user.click("thread-index");
  QTest::keyClick(&figure, Qt::Key_Right);
  QVERIFY(figure.details().contains("Element [0][0]") && figure.details().contains("ran on SM"));
}

void Figures::foldsSpansWithoutLosingAny() {
  std::mt19937 random(11);
  for (int round = 0; round < 60; ++round) {
    LaneRow row;
    for (std::uint32_t i = 0; i < 5000; ++i) {
      const Nanoseconds start = row.end() + static_cast<Nanoseconds>(random() % (random() % 200 == 0 ? 50'000 : 20));
      row.append(start, start + static_cast<Nanoseconds>(random() % (random() % 200 == 0 ? 50'000 : 20)), i,
                 Ink::Kernel);
    }
    const auto grain = static_cast<Nanoseconds>(1 + random() % 20'000);
    std::vector<LaneRow::Piece> pieces;
    row.piecesBetween(0, row.end(), static_cast<double>(grain), pieces);
    QVERIFY(std::ssize(pieces) <= 2 * (row.end() / grain + 1));
    for (const LaneRow::Item& item : row.items()) {
      const auto piece = std::ranges::lower_bound(pieces, item.end, {}, &LaneRow::Piece::end);
      QVERIFY(piece != pieces.end() && piece->start <= item.start);
      QVERIFY2(item.end - item.start < 2 * grain || !piece->folded, "a long span stays itself");
    }
  }
}

void Figures::keepsVectorFilesSmall() {
  const TemporaryFolder folder;
  for (const ResultPtr& result :
       {share(syntheticTrace(200'000, 1)), recorded("block-scheduling", {{"blocks", "100000"}})}) {
    exportPicture({std::make_shared<Exhibit>(present(result))}, PageSpec::slide(), folder / "large.svg");
    QFile file(qstr(folder / "large.svg"));
    QVERIFY(file.open(QIODevice::ReadOnly) && file.size() > 10'000 && file.size() < 5'000'000);
    QXmlStreamReader xml(&file);
    while (!xml.atEnd()) xml.readNext();
    QVERIFY(!xml.hasError());
  }
}

}  // namespace wb::test
