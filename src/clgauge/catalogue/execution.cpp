#include <algorithm>

#include "clgauge/catalogue/families.hpp"

namespace clgauge {
namespace {

/// Four paths at each length of run, the longest being a whole group.
std::vector<Reading> runs(const Curves& curves) {
  std::vector<Reading> rows = table(curves, "branch").where("paths", 4).by("run");
  if (rows.back().number("run") < rows.back().number("group_size"))
    throw NoFigure(Status::skipped, "the sweep left out runs of a whole group");
  if (rows.back().number("group_size") < 4)
    inconclusive("the driver allows no groups large enough to diverge");
  if (rows.front().number("run") != 1) throw NoFigure(Status::skipped, "the sweep left out run=1");
  return rows;
}

/// Time follows the number of paths within one lock-step set: twice the baseline at half the width.
Figure lockstep_width(const Curves& curves) {
  const std::vector<Reading> rows = runs(curves);
  const double baseline = table(curves, "branch").where("paths", 4).best().result.value;
  const auto is_free = [&](const Reading& row) { return row.result.value < 1.35 * baseline; };
  const auto first_free = std::ranges::find_if(rows, is_free);
  if (!std::all_of(first_free, rows.end(), is_free))
    inconclusive("the time does not fall steadily as runs grow");
  const auto expected = [&](const Reading& row) {
    return baseline * std::clamp(first_free->number("run") / row.number("run"), 1.0, 4.0);
  };
  if (!follow_pattern(rows, expected) &&
      !std::all_of(rows.begin(), first_free + 1, std::mem_fn(&Reading::is_steady)))
    inconclusive("the timings vary too much to show structure; is the device busy?");
  if (first_free == rows.begin()) return exactly(1);
  const Reading& half = *(first_free - 1);
  if (half.result.value < 1.6 * baseline || half.result.value > 2.8 * baseline ||
      2 * half.number("run") != first_free->number("run")) {
    inconclusive("the time does not halve at one clear length of run");
  }

  if (first_free + 1 == rows.end())
    inconclusive("the penalty lasts up to the largest group that the driver allows");
  return exactly(first_free->number("run"));
}

Figure divergence_cost(const Curves& curves) {
  const std::vector<Reading> rows = runs(curves);
  return ratio_of(rows.front(), rows.back(), rows.front());
}

FigureSpec atomic(const std::string& space, const std::string& pattern, std::string meaning) {
  const std::string key = "atomic." + space + "." + pattern;
  return {key, "atomic", "GOP/s", Better::higher, std::move(meaning), best_of(key)};
}

}  // namespace

FigureSpecs execution_figures() {
  return {
      {"branch.lockstep_width", "branch", "count", Better::neither,
       "How many neighbouring work-items take branches together; 1 where divergence is free.",
       lockstep_width},
      {"branch.divergence_cost", "branch", "x", Better::lower,
       "The slowdown when neighbouring items take four different paths.", divergence_cost},
      atomic("global", "contended", "Atomic adds from the whole device to one global address."),
      atomic("global", "spread", "Atomic adds to one global address an item."),
      atomic("local", "contended", "Atomic adds from each group to one local address."),
      atomic("local", "spread", "Atomic adds to one local address an item."),
      {"barrier.cost", "barrier", "ns", Better::lower,
       "One exchange through local memory (store, barrier, load) in the largest group measured, usually of "
       "256.",
       [](const Curves& curves) { return figure_of(table(curves, "barrier").by("group_size").back()); }},
      {"subgroup.shuffle", "subgroup", "GOP/s", Better::higher,
       "Words passed between the items of a sub-group, over the whole device.", best_of("subgroup.shuffle")},
      {"subgroup.reduce", "subgroup", "GOP/s", Better::higher,
       "Words summed across a sub-group, over the whole device.", best_of("subgroup.reduce")},
  };
}

}  // namespace clgauge
