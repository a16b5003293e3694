#include <algorithm>
#include <vector>

#include "../common/plain_matrix.h"
#include "../softmax/in_plain.h"
#include "problem.h"

int main(int argc, char** argv) {
  using namespace bench;
  const Arguments arguments(argc, argv);
  const size_t count = arguments.size(0) * kHead;
  const std::vector<float> q = Generate(count, Query);
  const std::vector<float> k = Generate(count, Key);
  const std::vector<float> v = Generate(count, Value);
  std::vector<float> out(count), keys(kHead), scores(kScores), weights(kScores);
  Repeat(arguments, [&] {
    for (size_t at = 0; at < count; at += kHead) {
      Transpose(keys.data(), &k[at], kTokens, kWidth);
      std::fill(scores.begin(), scores.end(), 0);
      AddProduct(scores.data(), &q[at], keys.data(), kTokens, kWidth, kTokens);
      Softmax(weights.data(), scores.data(), kTokens);
      std::fill_n(&out[at], kHead, 0);
      AddProduct(&out[at], weights.data(), &v[at], kTokens, kTokens, kWidth);
    }
  });
  return Verify(out, Attended(), kAttentionTolerance);
}
