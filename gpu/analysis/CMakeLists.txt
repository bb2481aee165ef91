add_layer(USES model)
