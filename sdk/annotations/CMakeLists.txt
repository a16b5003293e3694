# Part of libascendcl, since programs that use the vendor's header link no library for it.
target_sources(ascendcl PRIVATE pools.cpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
file(CREATE_LINK ../lib/libascendcl.so ${PROJECT_BINARY_DIR}/lib64/libms_tools_ext.so SYMBOLIC)
