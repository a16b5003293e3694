// Matrices of small integers, whose products are exact in every type, and their stored forms.
#pragma once

#include <random>

#include "host.h"
#include "lib/matmul_intf.h"
#include "tiling/tiling_api.h"

namespace test {

template <typename T>
__aicore__ inline AscendC::GlobalTensor<T> Gm(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <typename T, CubeFormat kFormat = CubeFormat::ND, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kIsShared = false>
using InGm =
    AscendC::MatmulType<AscendC::TPosition::GM, kFormat, T, kMayTranspose, kLayout, kIsShared>;

inline int RoundUp(int value, int unit) { return (value + unit - 1) / unit * unit; }

struct Matrix {
  template <typename F>
  Matrix(int rows, int columns, F at)
      : rows(rows), columns(columns), values(Generate<float>(rows * columns, [&](int i) {
          return at(i / columns, i % columns);
        })) {}

  // From -3 to 3.
  static Matrix Random(int rows, int columns) {
    static std::minstd_rand random;
    return {rows, columns, [](int, int) { return static_cast<int>(random() % 7) - 3; }};
  }

  // Zero outside.
  float operator()(int row, int column) const {
    return row < rows && column < columns ? values[row * columns + column] : 0;
  }

  Matrix Part(int row, int column, int height, int width) const {
    return {height, width, [&](int i, int j) { return (*this)(row + i, column + j); }};
  }
  Matrix Transposed(bool is_wanted = true) const {
    return is_wanted ? Matrix(columns, rows, [&](int i, int j) { return (*this)(j, i); }) : *this;
  }
  // Columns of `width`, one below the other, each padded to a multiple of 16 rows.
  Matrix Nz(int width) const {
    const int height = RoundUp(rows, 16);
    return {RoundUp(columns, width) / width * height, width,
            [&](int i, int j) { return (*this)(i % height, i / height * width + j); }};
  }

  template <typename T>
  std::vector<T> As() const {
    if constexpr (std::is_same_v<T, AscendC::int4b_t>) {
      std::vector<T> pairs(values.size() / 2);
      for (size_t i = 0; i < pairs.size(); ++i) {
        const auto nibble = [&](size_t at) { return static_cast<int>(values[at]) & 15; };
        pairs[i].storage = nibble(2 * i) | nibble(2 * i + 1) << 4;
      }
      return pairs;
    } else {
      return Generate<T>(values.size(), [&](size_t i) { return values[i]; });
    }
  }

  int rows;
  int columns;
  std::vector<float> values;
};

inline Matrix operator*(const Matrix& a, const Matrix& b) {
  return {a.rows, b.columns, [&](int i, int j) {
            float sum = 0;
            for (int k = 0; k < a.columns; ++k) {
              sum += a.values[i * a.columns + k] * b.values[k * b.columns + j];
            }
            return sum;
          }};
}

// A `b` of one row is added to each.
inline Matrix operator+(const Matrix& a, const Matrix& b) {
  return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(b.rows == 1 ? 0 : i, j); }};
}

// One core's tiling, written by hand, with several base blocks in each of L1's two buffers.
inline TCubeTiling TilingOf(int m, int n, int k, int base_m, int base_n, int base_k) {
  TCubeTiling tiling;
  tiling.M = tiling.singleCoreM = m;
  tiling.N = tiling.singleCoreN = n;
  tiling.Ka = tiling.Kb = tiling.singleCoreK = k;
  tiling.baseM = base_m;
  tiling.baseN = base_n;
  tiling.baseK = base_k;
  tiling.usedCoreNum = tiling.stepM = tiling.stepN = tiling.dbL0C = 1;
  tiling.stepKa = tiling.stepKb = tiling.dbL0A = tiling.dbL0B = 2;
  tiling.depthA1 = tiling.depthB1 = 4;
  return tiling;
}

// The operands of c = a * b, on the device. C starts as zeros.
template <typename T = half, typename Result = float>
struct Operands {
  Operands(const Matrix& left, const Matrix& right, size_t results)
      : a(left.As<T>()), b(right.As<T>()), c(std::vector<Result>(results)) {}

  void Expect(const Device& device, const char* what, const Matrix& want) const {
    device.Wait();
    test::Expect(what, c.Download(), want.As<Result>());
  }

  Buffer<T> a;
  Buffer<T> b;
  Buffer<Result> c;
};

}  // namespace test
