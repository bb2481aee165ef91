add_layer(USES export)
