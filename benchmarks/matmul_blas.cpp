// The matmul in floats, by OpenBLAS on one thread.
#include <cblas.h>

#include <vector>

#include "measure.h"
#include "product.h"

int main() {
  using namespace bench;
  constexpr size_t kCount = kSide * kSide;
  std::vector<float> a(kCount), b(kCount), c(kCount, -1);
  for (size_t i = 0; i < kCount; ++i) {
    a[i] = Left(i);
    b[i] = Right(i);
  }
  openblas_set_num_threads(1);
  const auto multiply = [&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1, a.data(), kSide,
                b.data(), kSide, 0, c.data(), kSide);
  };
  multiply();  // The first call also sets the library's buffers up.
  Time(multiply);
  return Verify(c.data(), kCount, Product);
}
