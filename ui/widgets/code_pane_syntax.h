#pragma once

#include "ui/widgets/code_pane.h"

namespace wb {

QsciLexer* newLexer(Syntax syntax, QObject* parent);
/// Gives a lexer of newLexer() its font and the theme's colours.
void paintLexer(QsciLexer& lexer, Syntax syntax, const Theme& theme, const QFont& font);

}  // namespace wb
