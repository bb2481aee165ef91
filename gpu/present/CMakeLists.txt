add_layer(USES analysis formats)
