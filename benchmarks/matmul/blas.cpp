// The matmul in floats, by OpenBLAS on one thread.
#include <cblas.h>

#include <vector>

#include "../common/measure.h"
#include "problem.h"

int main(int argc, char** argv) {
  using namespace bench;
  const std::vector<float> a = Generate(kCount, Left);
  const std::vector<float> b = Generate(kCount, Right);
  std::vector<float> c(kCount);
  openblas_set_num_threads(1);
  Repeat({argc, argv}, [&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1, a.data(), kSide,
                b.data(), kSide, 0, c.data(), kSide);
  });
  return Verify(c, Product);
}
