# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL "DEB")
  list(TRANSFORM CPACK_INSTALL_CMAKE_PROJECTS REPLACE "^ALL$" window)
else()
  list(TRANSFORM CPACK_INSTALL_CMAKE_PROJECTS REPLACE "^ALL$" runner)
  set(CPACK_PACKAGE_FILE_NAME warpboard-runner-${CPACK_PACKAGE_VERSION}-linux-x86_64)
endif()
