// Usage: tiled_add_plain TILE_BYTES TILES
#include <cstring>
#include <vector>

#include "measure.h"

int main(int argc, char** argv) {
  using namespace bench;
  const size_t bytes = Argument(argc, argv, 1);
  const size_t tile = bytes / sizeof(float);
  const size_t count = tile * Argument(argc, argv, 2);
  std::vector<float> x(count), y(count), z(count, -1), a(tile), b(tile), sum(tile);
  for (size_t i = 0; i < count; ++i) {
    x[i] = X(i);
    y[i] = Y(i);
  }
  Time([&] {
    for (size_t at = 0; at < count; at += tile) {
      std::memcpy(a.data(), &x[at], bytes);
      std::memcpy(b.data(), &y[at], bytes);
      for (size_t i = 0; i < tile; ++i) {
        sum[i] = a[i] + b[i];
      }
      std::memcpy(&z[at], sum.data(), bytes);
    }
  });
  return Verify(z.data(), count, [](size_t i) { return X(i) + Y(i); });
}
