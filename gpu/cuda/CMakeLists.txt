if(NOT WARPBOARD_HAS_CUDA)
  return()
endif()

add_layer(USES analysis formats EXCLUDE tracer/)
target_sources(wb_cuda PRIVATE stamp_clock.cu)
target_include_directories(wb_cuda SYSTEM PUBLIC ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${WARPBOARD_CUPTI_INCLUDE})
cmake_path(GET WARPBOARD_CUPTI_LIBRARY PARENT_PATH cupti_folder)
target_compile_definitions(wb_cuda PRIVATE WARPBOARD_CUPTI_FOLDER="${cupti_folder}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS intercept.cpp)
file(READ intercept.cpp intercepted)
string(REGEX MATCHALL "\nINTERCEPT\\([A-Za-z_]+" intercepted "${intercepted}")
list(TRANSFORM intercepted REPLACE "\nINTERCEPT\\(" "LINKER:--wrap=")
target_link_options(wb_cuda INTERFACE ${intercepted})

# It is loaded into users' programs, so it takes from the layers only what needs no other library. It brings its own
# C++ library, since the traced program may have loaded an older one.
add_library(warpboard-trace MODULE tracer/injection.cpp)
target_link_libraries(warpboard-trace PRIVATE $<TARGET_FILE:wb_cuda> $<TARGET_FILE:wb_platform> Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(warpboard-trace wb_cuda wb_platform)
target_link_options(warpboard-trace PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:-z,nodelete LINKER:-z,defs)
