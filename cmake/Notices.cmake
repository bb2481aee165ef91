# The licences of what the packages contain, installed in share/doc/warpboard/notices.
function(install_notice file name component)
  file(REAL_PATH ${file} file)
  install(FILES ${file} DESTINATION share/doc/warpboard/notices RENAME ${name} COMPONENT ${component})
endfunction()

foreach(package libboost1.74-dev libbz2-1.0 libcli11-dev libdw1 libelf1 libfmt9 liblzma5 libsimdjson14 libsqlite3-0 libstdc++6
                libxxhash-dev libzstd1 nlohmann-json3-dev tao-pegtl-dev zlib1g)
  install_notice(/usr/share/doc/${package}/copyright ${package} product)
endforeach()
if(WARPBOARD_WINDOW)
  foreach(package libqcustomplot2.1-qt6 libqscintilla2-qt6-15)
    install_notice(/usr/share/doc/${package}/copyright ${package} product)
  endforeach()
endif()
# Those notices, and Thrust's, refer to these texts.
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3)
  install_notice(/usr/share/common-licenses/${licence} ${licence} product)
endforeach()

if(NOT WARPBOARD_HAS_CUDA)
  return()
endif()

# CUB, Thrust and libcu++ are headers, whose first comment is their notice.
foreach(library_and_header "cub;cub/device/device_reduce.cuh" "thrust;thrust/reduce.h" "libcu++;cuda/std/tuple")
  list(POP_FRONT library_and_header library header)
  find_file(header_file ${header} PATHS ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} PATH_SUFFIXES cccl NO_CACHE REQUIRED)
  file(READ ${header_file} text LIMIT 4096)
  unset(header_file)
  string(FIND "${text}" "\n#" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  file(CONFIGURE OUTPUT notices/${library} CONTENT "@text@" @ONLY)
  install_notice(${PROJECT_BINARY_DIR}/notices/${library} ${library} product)
endforeach()

# It covers the CUDA runtime and CUPTI. A build needs no copy of it, but a package does.
file(GLOB licence_folders ${toolkit}/dist-info/nvidia_cuda_runtime-*/licenses)
find_file(WARPBOARD_CUDA_LICENCE NAMES EULA.txt License.txt PATHS ${toolkit} ${licence_folders} NO_DEFAULT_PATH
          DOC "The CUDA Toolkit's licence agreement, for the packages")
if(WARPBOARD_CUDA_LICENCE)
  install_notice(${WARPBOARD_CUDA_LICENCE} cuda-toolkit product)
else()
  install(CODE [[message(FATAL_ERROR "This toolkit has no EULA.txt. Name a copy with cmake -DWARPBOARD_CUDA_LICENCE=FILE on the build folder")]] ALL_COMPONENTS)
endif()
