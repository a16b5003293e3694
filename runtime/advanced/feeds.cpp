#include "runtime/advanced/feeds.h"

namespace ksan::runtime::advanced {
namespace {

void DescribeRow(const Feed& feed, uint64_t to_row, uint64_t from_row, shadow::Flow& flow) {
  const auto to = [&](uint64_t column, uint64_t count) {
    return BitsAt(feed.to, feed.to.IndexOf(to_row, column), count);
  };
  feed.from.ForEachRun([&](uint64_t column, uint64_t count) {
    const shadow::Bits from = BitsAt(feed.from, feed.from.IndexOf(from_row, column), count);
    if (feed.by == By::kRow) {
      feed.to.ForEachRun(
          [&](uint64_t first, uint64_t run) { flow.Compute(to(first, run), from, 1); });
    } else {
      flow.Compute(to(column, count), from, count);
    }
  });
}

}  // namespace

void Describe(const Plan& plan, const Operands& operands, shadow::Flow& flow) {
  for (const Feed& feed : plan.feeds) {
    const uint64_t share =
        feed.by == By::kColumn ? feed.from.rows : CeilDiv(feed.from.rows, feed.to.rows);
    for (uint64_t row = 0; row < feed.to.rows; ++row) {
      for (uint64_t i = 0; i < share; ++i) {
        DescribeRow(feed, row, (row * share + i) % feed.from.rows, flow);
      }
    }
  }
  if (plan.other_feeds) {
    plan.other_feeds(flow);
  }
  if (const std::optional<Moves>& moves = plan.moves) {
    moves->list(operands, [&](uint64_t to, uint64_t from, uint64_t count) {
      flow.Move(BitsAt(moves->to, to, count), BitsAt(moves->from, from, count));
    });
  }
}

}  // namespace ksan::runtime::advanced
