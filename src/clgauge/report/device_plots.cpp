#include "clgauge/report/device_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/report/overview.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge {
namespace {

using Kind = Scale::Kind;
using Look = PlotSeries::Look;
using Points = std::vector<PlotPoint>;
using Marks = std::vector<PlotMark>;

Points points_of(const std::function<Table()>& read, std::string_view axis) {
  Points points;
  try {
    for (const Reading& row : read().by(axis)) {
      if (is_plottable(row.number(axis)) && is_plottable(row.result.value))
        points.push_back({row.number(axis), row.result.value, row.result.low, row.result.high});
    }
  } catch (const std::runtime_error&) {
    // Curves may change between releases, and one that is absent or unknown only costs its plot.
    return {};
  }
  return points;
}

auto curve(const char* name, const char* axis) {
  return [=](const Profile& profile) { return curve_points(profile, name, axis); };
}

/// Each time as a multiple of the least.
Points relative(Points points) {
  if (points.empty()) return points;
  const double least = std::ranges::min(points, {}, &PlotPoint::y).y;
  for (PlotPoint& point : points) point = {point.x, point.y / least, point.low / least, point.high / least};
  return points;
}

Marks mark_at(const Profile& profile, const std::string& key, const std::string& label) {
  const auto position = profile.number(key);
  if (!position || !is_plottable(*position)) return {};
  return {{*position, label + " " + value_text(profile.figures.at(key))}};
}

auto mark(const char* key, const char* label) {
  return [=](const Profile& profile) { return mark_at(profile, key, label); };
}

Marks cache_marks(const Profile& profile) {
  Marks marks;
  for (const MemoryLevel& level : memory_levels(profile))
    std::ranges::move(mark_at(profile, level.prefix + "capacity", level.name), std::back_inserter(marks));
  return marks;
}

/// One series a profile, with what was inferred from it marked.
Plot overlaid(Plot plot, const std::vector<Subject>& subjects,
              const std::function<Points(const Profile&)>& points_in,
              const std::function<Marks(const Profile&)>& marks_in) {
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    Points points = points_in(subjects[index].profile);
    if (points.empty()) continue;
    plot.series.push_back({subjects[index].label, std::move(points), index});
    for (const PlotMark& found : marks_in(subjects[index].profile)) {
      const std::string owner = subjects.size() > 1 ? subjects[index].label.substr(0, 3) : "";
      plot.vertical_marks.push_back({found.position, owner + found.label, index});
    }
  }
  return plot;
}

/// One plot a profile, on the same scales.
void add_side_by_side(std::vector<Plot>& plots, const std::vector<Subject>& subjects,
                      const std::function<Plot(const Subject&)>& plot_of) {
  std::vector<Plot> own;
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Subject& subject : subjects) {
    Plot& plot = own.emplace_back(plot_of(subject));
    plot.subtitle = subject.label;
    if (subjects.size() > 1) plot.name += fmt::format("-{:c}", static_cast<char>('a' + own.size() - 1));
    std::ranges::copy(values_along(plot, Direction::across), std::back_inserter(xs));
    std::ranges::copy(values_along(plot, Direction::up), std::back_inserter(ys));
  }
  for (Plot& plot : own) {
    plot.x.also_spans = xs;
    plot.y.also_spans = ys;
    plots.push_back(std::move(plot));
  }
}

void add_kernels(Plot& plot, const std::vector<PlacedKernel>& kernels) {
  for (const auto& [name, intensity, rate] : kernels) {
    const std::size_t style = plot.series.size() + plot.vertical_marks.size();
    if (rate) {
      plot.series.push_back({name + " " + value_text(*rate),
                             {{intensity, rate->value.number(), rate->low, rate->high}},
                             style,
                             Look::highlight});
    } else {
      plot.vertical_marks.push_back({intensity, name, style});
    }
  }
}

Plot roofline(const Subject& subject, double least_intensity) {
  const Profile& profile = subject.profile;
  Plot plot{"roofline",
            "Roofline",
            "A kernel cannot run above the sloping roof of the level that holds its data, nor above the flat "
            "peak of its type. The sweep is one kernel that streams memory with more and more arithmetic.",
            {"arithmetic intensity (FLOP/B)", Kind::octaves},
            {"rate (GFLOP/s)", Kind::decades}};
  const auto peak = profile.number("compute.fp32.peak");
  if (!peak || !is_plottable(*peak)) return plot;
  for (const MemoryLevel& level : memory_levels(profile)) {
    const auto bandwidth = profile.number(level.prefix + "read");
    if (!bandwidth || !is_plottable(*bandwidth)) continue;
    const double ridge = *peak / *bandwidth;
    const double start = std::min(least_intensity, ridge / 2);
    plot.series.push_back({level.name + " " + format_quantity(*bandwidth, "GB/s"),
                           {{start, start * *bandwidth, 0, 0}, {ridge, *peak, 0, 0}},
                           plot.series.size(),
                           Look::roof});
    plot.x.also_spans.push_back(ridge * 16);
  }
  for (const char* type : {"fp32", "fp64", "fp16"}) {
    for (PlotMark& ceiling : mark_at(profile, fmt::format("compute.{}.peak", type), type)) {
      plot.y.also_spans.push_back(ceiling.position * 1.6);
      plot.horizontal_marks.push_back(std::move(ceiling));
    }
  }
  Points sweep = curve_points(profile, "roofline", "multiply_adds");
  for (PlotPoint& point : sweep) point.x *= 2.0 / sizeof(float);
  if (!sweep.empty()) plot.series.push_back({"sweep", std::move(sweep), plot.series.size(), Look::points});
  add_kernels(plot, subject.kernels);
  return plot;
}

Plot transfers(const Subject& subject) {
  Plot plot{"transfer",
            "Transfers",
            "Small copies are bound by their fixed cost. Where a curve flattens, batching gains no more.",
            {"size of one copy", Kind::bytes},
            {"rate (GB/s)", Kind::decades}};
  std::size_t style = 0;
  for (const auto& [route, label] : {std::pair{"to_device.pinned", "to device, pinned"},
                                     {"to_device.pageable", "to device, pageable"},
                                     {"from_device.pinned", "from device, pinned"},
                                     {"from_device.pageable", "from device, pageable"},
                                     {"on_device", "within the device"}}) {
    Points points = curve_points(subject.profile, fmt::format("transfer.{}", route), "size");
    if (!points.empty()) plot.series.push_back({label, std::move(points), style});
    ++style;
  }
  return plot;
}

Points divergence(const Profile& profile) {
  return relative(points_of([&] { return table(profile.curves, "branch").where("paths", 4); }, "run"));
}

}  // namespace

Points curve_points(const Profile& profile, const std::string& curve, std::string_view axis) {
  return points_of([&] { return table(profile.curves, curve); }, axis);
}

std::vector<Plot> device_plots(const std::vector<Subject>& subjects) {
  std::vector<Plot> plots;
  double least_intensity = 1.0 / 16;
  for (const Subject& subject : subjects) {
    for (const PlacedKernel& kernel : subject.kernels)
      least_intensity = std::min(least_intensity, kernel.intensity / 2);
  }
  add_side_by_side(plots, subjects,
                   [&](const Subject& subject) { return roofline(subject, least_intensity); });

  const auto add = [&](Plot plot, const auto& points_in, const auto& marks_in) {
    plots.push_back(overlaid(std::move(plot), subjects, points_in, marks_in));
  };
  add({"latency",
       "Latency against footprint",
       "One chain of dependent loads. Each plateau is a level of memory, and each mark an inferred capacity.",
       {"footprint", Kind::bytes},
       {"latency (ns)", Kind::decades}},
      curve("cache.latency", "footprint"), cache_marks);
  add({"bandwidth",
       "Bandwidth against footprint",
       "The whole device reads the same data again and again. Data that fits left of a mark is read at that "
       "cache's rate.",
       {"footprint", Kind::bytes},
       {"read rate (GB/s)", Kind::decades}},
      curve("cache.read", "footprint"), cache_marks);
  add({"divergence",
       "Branch divergence",
       "Work-items take four different paths. The cost vanishes once the neighbours that agree fill the "
       "lock-step width.",
       {"neighbouring work-items on the same path", Kind::octaves},
       {"time over the fastest", Kind::linear}},
      divergence, mark("branch.lockstep_width", "width"));
  add({"stride",
       "Strided reads",
       "Words are read from global memory a stride apart. The useful rate falls until each read fetches a "
       "block of its own.",
       {"stride", Kind::bytes},
       {"useful read rate (GB/s)", Kind::decades}},
      curve("memory.access.stride", "stride"), mark("memory.global.fetch_size", "fetch size"));
  add({"banks",
       "Local memory banks",
       "Neighbouring work-items read local memory a stride apart. Dips at powers of two are bank conflicts; "
       "a "
       "flat line means none.",
       {"stride (words)", Kind::octaves},
       {"read rate (GB/s)", Kind::linear}},
      curve("local.stride", "stride"), mark("local.banks", "banks"));
  add(
      {"occupancy",
       "Occupancy",
       "Latency-bound work-groups take no longer together than alone, until there are more than the device "
       "keeps resident.",
       {"work-groups", Kind::octaves},
       {"time over the fastest", Kind::linear}},
      [](const Profile& profile) { return relative(curve_points(profile, "occupancy.resident", "groups")); },
      mark("occupancy.resident_groups", "resident"));
  add({"group-size",
       "Work-group size",
       "A short scalar kernel with groups of each size. The mark is the smallest that comes near the best.",
       {"work-items in a group", Kind::octaves},
       {"rate (GOP/s)", Kind::linear}},
      curve("occupancy.group_size", "group_size"), mark("occupancy.best_group_size", "best"));

  add_side_by_side(plots, subjects, transfers);
  return plots;
}

}  // namespace clgauge
