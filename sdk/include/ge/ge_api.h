#error "ksan does not model the graph runtime (ge/ge_api.h); call the operator through aclnn"
