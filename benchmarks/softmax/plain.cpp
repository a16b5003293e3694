#include "../common/plain_tiles.h"
#include "in_plain.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  const std::vector<float> weights =
      RepeatOnTiles(arguments, Generate(arguments.size(0) * kTile, Score),
                    [](float* to, const float* from) { Softmax(to, from, kTileRows); });
  return Verify(weights, Weights(), kSoftmaxTolerance);
}
