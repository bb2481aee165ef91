find_package(pegtl REQUIRED)
add_layer(USES base PRIVATE taocpp::pegtl)
# Optimised in every build, since the tests parse megabytes.
target_compile_options(wb_ptx PRIVATE -O2)
