add_layer(USES model)
# The emulator applies these rules to every new pattern of addresses.
set_source_files_properties(warp_access.cpp PROPERTIES COMPILE_OPTIONS -O2)
