add_layer(USES widgets)
