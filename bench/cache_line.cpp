#include "support/chain.hpp"

namespace clgauge::bench {
namespace {

/// A footprint about one and a half times the nearest cache, if the latency climbs anywhere in reach.
std::optional<uint32_t> past_first_cache(Sweep& sweep) {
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
      return last_fast * 3 / 2;
    }
  }
  return std::nullopt;
}

void sweep_strides(Sweep& sweep) {
  Point point = sweep.start();
  if (!sweep.is_chosen("footprint") && sweep.effort() != Effort::smoke) {
    const auto footprint = past_first_cache(sweep);
    if (!footprint) return sweep.give_up("", "no cache edge was found to test the line size at");
    point.set("footprint", *footprint);
  }
  sweep.record("", sweep.along(point, "stride"));
}

const RegisterProbe registration{{
    .name = "cache.line",
    .schedule = Probe::Schedule::quick,
    .cost = 0.7,
    .method = "A chase finds the nearest cache's edge. At one and a half times that footprint, the stride widens, with "
              "each node at a random offset in its stride. The misses stop when the stride is twice the line.",
    .distrust = "A sectored cache shows the span of one tag, not the smaller sector that it fetches.",
    .axes = {node_stride(16, 512), Axis::footprint(16 * KiB, 64 * KiB).fixed()},
    .start = [](const Limits&) { return Point{{"stride", 64}, {"footprint", 48 * KiB}}; },
    .prepare = chase_at,
    .sweep = sweep_strides,
}};

}  // namespace
}  // namespace clgauge::bench
