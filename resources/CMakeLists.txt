file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warpboard)
foreach(folder lessons profiles recordings scenarios)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/warpboard/${folder} SYMBOLIC)
endforeach()
