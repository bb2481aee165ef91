add_layer(USES formats toolchain)
