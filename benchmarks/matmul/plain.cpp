// The matmul as loops over the kernel's tiles. Sanitizers see into these, as they do not into BLAS.
#include <algorithm>
#include <vector>

#include "../common/measure.h"
#include "../common/plain_matrix.h"
#include "problem.h"

int main(int argc, char** argv) {
  using namespace bench;
  const std::vector<float> a = Generate(kCount, Left);
  const std::vector<float> b = Generate(kCount, Right);
  std::vector<float> c(kCount), x(kTileM * kTileK), y(kTileK * kTileN), sum(kTileM * kTileN);
  Repeat({argc, argv}, [&] {
    for (size_t row = 0; row < kSide; row += kTileM) {
      for (size_t column = 0; column < kSide; column += kTileN) {
        std::fill(sum.begin(), sum.end(), 0);
        for (size_t k = 0; k < kSide; k += kTileK) {
          CopyRows(x.data(), kTileK, &a[row * kSide + k], kSide, kTileM, kTileK);
          CopyRows(y.data(), kTileN, &b[k * kSide + column], kSide, kTileK, kTileN);
          AddProduct(sum.data(), x.data(), y.data(), kTileM, kTileK, kTileN);
        }
        CopyRows(&c[row * kSide + column], kSide, sum.data(), kTileN, kTileM, kTileN);
      }
    }
  });
  return Verify(c, Product);
}
