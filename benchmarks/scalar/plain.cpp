// Sizes: TILES
#include "../common/plain_tiles.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  const auto increment = [](float* to, const float* from) {
#pragma clang loop vectorize(disable) interleave(disable)
    for (size_t i = 0; i < kTile; ++i) {
      to[i] = from[i] + 1;
    }
  };
  return Verify(RepeatOnTiles(arguments, Generate(arguments.size(0) * kTile, X), increment),
                [](size_t i) { return X(i) + 1; });
}
