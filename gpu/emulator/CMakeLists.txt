# One target for each folder, lowest first.
add_subdirectory(ptx)
add_subdirectory(isa)
add_subdirectory(device)
