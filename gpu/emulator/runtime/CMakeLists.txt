find_package(PkgConfig REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)

# Stands in for libcudart in users' programs. It brings its own C++ library, since theirs may be an older one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(warpboard-runtime MODULE ${sources})
target_link_libraries(warpboard-runtime PRIVATE wb_device wb_ptx wb_handover wb_formats PkgConfig::libdw Threads::Threads)
target_link_options(warpboard-runtime PRIVATE -static-libstdc++
  LINKER:--as-needed,--no-undefined,--gc-sections,-z,now,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# A program loads AddressSanitizer after the C library. Calls linked to the former would get the latter's oldest versions.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  target_link_options(warpboard-runtime PRIVATE -fno-sanitize=address LINKER:--push-state,--no-as-needed,-lc,-lasan,--pop-state)
endif()
target_precompile_headers(warpboard-runtime PRIVATE
  <algorithm> <condition_variable> <deque> <functional> <map> <ranges> <set> <thread> <unordered_map> <variant> <fmt/core.h>)
