# cmake -DROOT=… -DFILES=a|b -DOUTPUT=… -P Embed.cmake: writes the definition of wb::embeddedFile().
string(REPLACE "|" ";" FILES "${FILES}")
set(source "#include \"gpu/catalogue/embedded.h\"\n\n// NOLINTNEXTLINE(readability-function-size): its lines are those of the files.\nstd::string_view wb::embeddedFile(std::string_view path) {\n")
foreach(file IN LISTS FILES)
  file(READ ${ROOT}/${file} content)
  string(APPEND source "  if (path == \"${file}\") return R\"embedded(${content})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  return {};\n}\n")
