# As in an operator repository, whose build defines this function. `ksan op` reads the options.
add_ops_compile_options(
  OP_NAME ScaleRows
  OPTIONS --cce-auto-sync=off -Wno-deprecated-declarations)
