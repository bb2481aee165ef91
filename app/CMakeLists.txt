find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(wb_cli STATIC ${cli_sources})
target_link_libraries(wb_cli PUBLIC wb_core PRIVATE CLI11::CLI11)

add_executable(warpboard-runner runner_main.cpp)
target_link_libraries(warpboard-runner PRIVATE wb_cli wb_cuda)
