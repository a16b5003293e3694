// Sizes: TILE_BYTES TILES
#include <cstring>
#include <vector>

#include "../common/measure.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  const size_t bytes = arguments.size(0);
  const size_t tile = bytes / sizeof(float);
  const size_t count = tile * arguments.size(1);
  const std::vector<float> x = Generate(count, X);
  const std::vector<float> y = Generate(count, Y);
  std::vector<float> z(count), a(tile), b(tile), sum(tile);
  Repeat(arguments, [&] {
    for (size_t at = 0; at < count; at += tile) {
      std::memcpy(a.data(), &x[at], bytes);
      std::memcpy(b.data(), &y[at], bytes);
      for (size_t i = 0; i < tile; ++i) {
        sum[i] = a[i] + b[i];
      }
      std::memcpy(&z[at], sum.data(), bytes);
    }
  });
  return Verify(z, [](size_t i) { return X(i) + Y(i); });
}
