#include "support/chain.hpp"

namespace clgauge::bench {
namespace {

/// The largest footprint that fits the nearest cache, if the latency climbs anywhere in reach.
std::optional<uint32_t> first_edge(Sweep& sweep) {
  constexpr double climb = 1.2;
  std::vector<Node> footprints;
  for (size_t size = 2 * KiB; size <= 512 * KiB && size * 3 / 2 <= sweep.max_footprint(); size *= 2) {
    footprints.insert(footprints.end(), {size, size * 5 / 4, size * 3 / 2});
  }
  double hit = 0;
  std::vector<uint32_t> slow;
  uint32_t last_fast = 0;
  for (const Node& footprint : footprints) {
    const Point point = sweep.at(sweep.start(), "stride", 32).with("footprint", footprint);
    const std::vector<Cost> costs = sweep.record("edge", {point});
    const auto cost = std::ranges::find(costs, point, &Cost::point);
    if (cost == costs.end()) return std::nullopt;
    hit = hit == 0 ? cost->time : std::min(hit, cost->time);
    if (cost->time < hit * climb) {
      last_fast = point.count("footprint");
      slow.clear();
    } else if (slow.push_back(point.count("footprint")); slow.size() == 3) {
      return last_fast;
    }
  }
  return std::nullopt;
}

void sweep_strides(Sweep& sweep) {
  std::vector<Node> footprints{sweep.start().at("footprint")};
  if (!sweep.is_chosen("footprint") && sweep.effort() != Effort::smoke) {
    const auto footprint = first_edge(sweep);
    if (!footprint) return sweep.give_up("", "no cache edge was found to test the line size at");
    // A cache shared with another thread seems smaller at times, so the first of these may still fit.
    footprints = {*footprint * 3 / 2, *footprint * 2, *footprint * 11 / 4};
  }
  std::vector<Point> points;
  for (const Point& point : sweep.along(sweep.start(), "footprint", footprints)) {
    std::ranges::copy(sweep.along(point, "stride"), std::back_inserter(points));
  }
  sweep.record("", points);
}

const RegisterProbe registration{{
    .name = "cache.line",
    .schedule = Probe::Schedule::quick,
    .cost = 0.7,
    .method =
        "A chase finds the nearest cache's edge. At the first of three footprints past it that overflows, "
        "the stride widens, "
        "with "
        "each node at a random offset in its stride. The misses stop when the stride is twice the line.",
    .distrust = "A sectored cache shows the span of one tag, not the smaller sector that it fetches.",
    .axes = {node_stride(16, 512), Axis::footprint(16 * KiB, 64 * KiB)},
    .start =
        [](const Limits&) {
          return Point{{"stride", 64}, {"footprint", 48 * KiB}};
        },
    .prepare = chase_at,
    .sweep = sweep_strides,
}};

}  // namespace
}  // namespace clgauge::bench
