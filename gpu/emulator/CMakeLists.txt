# One target for each folder, lowest first.
add_subdirectory(ptx)
add_subdirectory(isa)
add_subdirectory(device)
# adaptor/ is compiled on the user's machine, against the user's toolkit. toolchain/ embeds it.
add_subdirectory(handover)
add_subdirectory(runtime)
add_subdirectory(toolchain)
