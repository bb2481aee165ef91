add_layer(USES base)
