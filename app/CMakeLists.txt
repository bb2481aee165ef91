find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(wb_cli STATIC ${cli_sources})
target_link_libraries(wb_cli PUBLIC wb_engine PRIVATE CLI11::CLI11)

# NVIDIA's libraries go into the runner and QCustomPlot into the window; their licences keep them apart.
add_executable(warpboard-runner runner_main.cpp)
target_link_libraries(warpboard-runner PRIVATE wb_cli wb_live)

if(WARPBOARD_WINDOW)
  add_executable(warpboard main.cpp drawing_commands.cpp)
  target_link_libraries(warpboard PRIVATE wb_cli wb_window)
  add_dependencies(warpboard warpboard-runner)
endif()
