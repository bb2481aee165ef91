add_layer(USES ptx)
# Loops over lanes must become vector code in every build, and a product must be rounded wherever PTX says that it is.
target_compile_options(wb_isa PRIVATE -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math)
