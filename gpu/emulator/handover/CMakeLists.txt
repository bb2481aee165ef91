add_layer(USES predictor PRIVATE nlohmann_json::nlohmann_json)
