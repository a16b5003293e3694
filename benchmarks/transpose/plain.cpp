#include <vector>

#include "../common/plain_matrix.h"
#include "problem.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  const size_t side = arguments.size(0) * kEdge;
  const std::vector<float> x = Generate(side * side, X);
  std::vector<float> y(side * side), source(kTile), result(kTile);
  Repeat(arguments, [&] {
    for (size_t row = 0; row < side; row += kEdge) {
      for (size_t column = 0; column < side; column += kEdge) {
        CopyRows(source.data(), kEdge, &x[row * side + column], side, kEdge, kEdge);
        Transpose(result.data(), source.data(), kEdge, kEdge);
        CopyRows(&y[column * side + row], side, result.data(), kEdge, kEdge, kEdge);
      }
    }
  });
  return Verify(y, Transposed(side));
}
