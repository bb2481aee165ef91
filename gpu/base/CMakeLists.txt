add_layer(PUBLIC fmt::fmt Threads::Threads nlohmann_json::nlohmann_json)
