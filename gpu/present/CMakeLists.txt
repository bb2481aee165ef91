add_layer(USES formats predictor)
