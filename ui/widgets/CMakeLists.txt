# The layers above share this one's precompiled header, so all that they use of Qt is named here.
add_layer(USES figure engine PUBLIC Qt6::Svg)
