add_layer(USES experiments)
