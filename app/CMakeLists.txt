find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(wb_cli STATIC ${cli_sources})
target_link_libraries(wb_cli PUBLIC wb_core PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# NVIDIA's libraries go into the runner and QCustomPlot into the window; their licences keep them apart.
add_executable(warpboard-runner runner_main.cpp)
target_link_libraries(warpboard-runner PRIVATE wb_cli wb_cuda)

if(WARPBOARD_WINDOW)
  add_executable(warpboard main.cpp drawing_commands.cpp)
  target_link_libraries(warpboard PRIVATE wb_cli wb_ui)
  add_dependencies(warpboard warpboard-runner)
endif()
