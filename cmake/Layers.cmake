# add_layer(USES layer… [PUBLIC library…] [PRIVATE library…] [EXCLUDE regex])
# Makes the current folder's .cpp files the static library wb_<folder>. scripts/check-layers keeps includes going down.
function(add_layer)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "EXCLUDE" "USES;PUBLIC;PRIVATE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/(${arg_EXCLUDE})")
  endif()
  list(TRANSFORM arg_USES PREPEND wb_)
  add_library(wb_${folder} STATIC ${sources})
  target_link_libraries(wb_${folder} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Sources that clang-tidy needs before anything is compiled.
add_custom_target(lint_inputs)

# Defines `std::string_view wb::<function>(std::string_view path)`, which gives each of the files as it was at build time.
function(embed_files target function header)
  set(files ${ARGN})
  list(JOIN files "|" argument)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
  add_custom_command(OUTPUT ${function}.cpp DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${argument} -DFUNCTION=${function} -DHEADER=${header}
            -DOUTPUT=${function}.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_target(${function} DEPENDS ${function}.cpp)
  target_sources(${target} PRIVATE ${function}.cpp)
  add_dependencies(${target} ${function})
  add_dependencies(lint_inputs ${function})
endfunction()
