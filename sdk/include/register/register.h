#error "ksan does not model the graph runtime, to which framework plugins (register.h) belong"
