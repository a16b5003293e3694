#include <cstdio>

#include "tiling/tiling_api.h"

int FromAscendSource();

int main() { std::printf("sides %d %d\n", TilingSide(), FromAscendSource()); }
