# The operator host library is part of libascendcl, whose error state it shares.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(ascendcl PRIVATE ${sources})
