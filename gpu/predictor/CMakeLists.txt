add_layer(USES analysis platform)
