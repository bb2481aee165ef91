#include "ui/export/page/web_page.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>

#include "gpu/platform/files.h"
#include "ui/export/page/page_files.h"
#include "ui/figure/program/code_text.h"

namespace wb {
namespace {

QString variablesOf(const Theme& theme) {
  const std::array<QColor, 4> code = codeColours(theme);
  QString variables = theme.dark ? "color-scheme:dark;" : "color-scheme:light;";
  for (const auto& [name, colour] : {std::pair{"paper", theme.paper},
                                     {"panel", theme.panel},
                                     {"text", theme.text},
                                     {"muted", theme.muted},
                                     {"rule", theme.rule},
                                     {"accent", theme.accent},
                                     {"accent-tint", theme.tint(theme.accent, 0.13)},
                                     {"good", theme.legible(Ink::Good)},
                                     {"good-tint", theme.tint(theme[Ink::Good], 0.14)},
                                     {"bad", theme.legible(Ink::Bad)},
                                     {"bad-tint", theme.tint(theme[Ink::Bad], 0.12)},
                                     {"token0", code[0]},
                                     {"token1", code[1]},
                                     {"token2", code[2]},
                                     {"token3", code[3]}}) {
    variables += QString("--%1:%2;").arg(name, colour.name());
  }
  return variables;
}

/// By their names in page.html.
QHash<QString, QString> pageWords() {
  return {{"contents", qsay("Contents")},
          {"dark", qsay("Dark theme")},
          {"present", qsay("Present")},
          {"close", qsay("Close")},
          {"back", qsay("Back")},
          {"next", qsay("Next")},
          {"reveal", qsay("Reveal")},
          {"yourAnswer", qsay("Your answer")},
          {"right", qsay("You were right")},
          {"youSaid", qsay("You said")},
          {"keepAnswers", qsay("Your answers last while this tab is open. Print the page to keep them.")},
          {"picture", qsay("Picture")},
          {"part", qsay("What the picture is about")},
          {"stage", qsay("Step of the picture")},
          {"stepBack", qsay("Step back")},
          {"stepForward", qsay("Step forward")},
          {"clickHint", qsay("Click a span or a gap to see what it waited for.")},
          {"why", qsay("Why")},
          {"code", qsay("Code")},
          {"output", qsay("Output")},
          {"numbers", qsay("Numbers")},
          {"notes", qsay("Notes")},
          {"keys", qsay("Keys")},
          {"keysMove", qsay("Back and forward")},
          {"keysChoose", qsay("Choose an answer")},
          {"keysPicture", qsay("Next picture")},
          {"keysStep", qsay("Step a diagram or a warp back and forward")},
          {"keysProgram", qsay("Go to a program's steps")},
          {"keysControls", qsay("Controls")},
          {"keysSpots", qsay("In the picture: details, and the cause of a wait")},
          {"needsScript", qsay("This page needs JavaScript, and a browser from 2023 or later.")}};
}

QString sourceHashOf(const QString& text) {
  return "'sha256-" + QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toBase64() + '\'';
}

}  // namespace

void WebPage::write(const std::string& path, const Monitor& monitor) {
  const QString script = qstr(pageFile("ui/export/page/page.js"));
  const QString style = ":root{" + variablesOf(Theme::light()) + "}\n:root.dark{" + variablesOf(Theme::night()) +
                        "}\n" + qstr(pageFile("ui/export/page/page.css")) + palette.styleSheet();
  QHash<QString, QString> fields = pageWords();
  fields["title"] = title;
  fields["language"] = qstr(currentLanguage()).replace('_', '-');
  fields["theme"] = theme == nullptr ? "" : theme->dark ? "dark" : "light";
  for (QString& text : fields) text = text.toHtmlEscaped();
  fields["policy"] = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " +
                     sourceHashOf(style) + "; script-src " + sourceHashOf(script);
  fields["style"] = style;
  fields["script"] = script;
  // Without a <, nothing can end the element that holds it.
  fields["steps"] = QJsonDocument(steps).toJson(QJsonDocument::Compact).replace('<', "\\u003c");
  for (const QByteArray& chunk : store.finish())
    fields["chunks"] += "<script type=\"text/plain\" class=\"chunk\">" + chunk + "</script>\n";

  writeAtomically(path, [&](const ByteSink& sink) {
    // Names and the text between them take turns. What is filled in is never searched for names.
    static const QRegularExpression braces(R"(\{\{|\}\})");
    const QStringList parts = qstr(pageFile("ui/export/page/page.html")).split(braces);
    for (qsizetype i = 0; i < parts.size(); ++i) sink((i % 2 == 0 ? parts[i] : fields.value(parts[i])).toStdString());
    monitor.throwIfCancelled();
  });
}

}  // namespace wb
