#include "../common/plain_tiles.h"
#include "problem.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  std::vector<uint32_t> indices(kTile);
  for (size_t i = 0; i < kTile; ++i) {
    indices[i] = Index(i);
  }
  const auto gather = [&](float* __restrict to, const float* from) {
    for (size_t i = 0; i < kTile; ++i) {
      to[i] = from[indices[i]];
    }
  };
  return Verify(RepeatOnTiles(arguments, Generate(arguments.size(0) * kTile, X), gather), Gathered);
}
