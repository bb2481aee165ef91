# The layers above share this one's precompiled header, so all that they use of Qt is named here.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
add_layer(USES figure engine PUBLIC Qt6::Svg ${QSCINTILLA_LIBRARY})
