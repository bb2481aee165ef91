# The script behind embed_files().
string(REPLACE "|" ";" FILES "${FILES}")
set(source "#include \"${HEADER}\"\n\n// NOLINTNEXTLINE(readability-function-size): its lines are those of the files.\nstd::string_view wb::${FUNCTION}(std::string_view path) {\n")
foreach(file IN LISTS FILES)
  file(READ ${ROOT}/${file} content)
  string(APPEND source "  if (path == \"${file}\") return R\"embedded(${content})embedded\";\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  return {};\n}\n")
