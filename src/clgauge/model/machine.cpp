#include "clgauge/model/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "clgauge/catalogue/readings.hpp"

namespace clgauge {
namespace {

// What nearly every GPU has, for a profile that did not measure it.
constexpr double usual_lockstep_width = 32;
constexpr double usual_items_per_unit = 1024;

/// The most groups that ran in about the time of one, with the parameters of the curve.
std::optional<std::pair<double, Node>> one_round(const Machine& machine, const std::string& curve) {
  const Machine::Series times = machine.series(curve, "groups");
  std::optional<double> groups;
  for (const auto& [count, time] : times) {
    if (time.value > 1.5 * times.front().second.value) break;
    groups = count;
  }
  if (!groups || *groups == times.back().first) return std::nullopt;
  return std::pair{*groups, machine.profile().curves.at(curve).parameters};
}

double positive_or(const Node& map, std::string_view key, double usual) {
  const Node* value = map.find(key);
  return value != nullptr && value->is(Node::Kind::number) && value->number() > 0 ? value->number() : usual;
}

}  // namespace

Machine::Machine(const Profile& profile) : profile_(&profile) {
  for (int level = 1; const auto capacity = number(fmt::format("cache.{}.capacity", level)); ++level)
    caches_.push_back({fmt::format("cache.{}", level), *capacity});
}

std::optional<double> Machine::number(std::string_view key) const {
  const auto value = profile_->number(key);
  return value && *value > 0 ? value : std::nullopt;
}

std::optional<Estimate> Machine::estimate(std::string_view key) const {
  const auto value = number(key);
  if (!value) return std::nullopt;
  const Figure& figure = profile_->figures.find(key)->second;
  return Estimate{*value, std::clamp(figure.low, *value / 100, *value), std::max(figure.high, *value)};
}

std::optional<double> Machine::reported(std::string_view key) const {
  const double claim = positive_or(profile_->reported, key, 0);
  return claim > 0 ? std::optional(claim) : std::nullopt;
}

Machine::Series Machine::series(const std::string& curve, std::string_view axis) const {
  if (!profile_->curves.contains(curve)) return {};
  try {
    Series points;
    for (const Reading& row : table(profile_->curves, curve).by(axis)) {
      if (row.number(axis) > 0) points.emplace_back(row.number(axis), row.result);
    }
    return points;
  } catch (const NoFigure&) {
    return {};
  } catch (const NodeError&) {
    return {};  // Another release recorded it on other axes.
  }
}

std::optional<double> Machine::along(const std::string& curve, std::string_view axis, double position) const {
  const Series points = series(curve, axis);
  if (points.empty()) return std::nullopt;
  const auto above = std::ranges::lower_bound(points, position, {}, &Series::value_type::first);
  if (above == points.begin()) return above->second.value;
  const auto below = above - 1;
  if (above == points.end()) return below->second.value;
  const double share = std::log(position / below->first) / std::log(above->first / below->first);
  return below->second.value * std::pow(above->second.value / below->second.value, share);
}

bool Machine::is_cpu() const {
  const Node* type = profile_->device.find("type");
  return type != nullptr && *type == Node("cpu");
}

double Machine::units() const {
  const double units = number("occupancy.compute_units").value_or(reported("compute_units").value_or(1));
  return std::clamp(std::round(units), 1.0, 65536.0);
}

double Machine::lockstep_width() const {
  return std::clamp(number("branch.lockstep_width").value_or(is_cpu() ? 1 : usual_lockstep_width), 1.0,
                    256.0);
}

std::string Machine::level_holding(double footprint) const {
  const auto cache =
      std::ranges::find_if(caches_, [&](const Cache& each) { return footprint <= each.capacity; });
  return cache == caches_.end() ? "memory" : cache->name;
}

std::optional<double> Machine::latency_within(double footprint) const {
  double latency = 0;
  double served = 0;
  for (const Cache& cache : caches_) {
    const auto cost = number(cache.name + ".latency");
    const double hit = std::min(1.0, cache.capacity / std::max(footprint, 1.0));
    if (!cost || hit <= served) continue;
    latency += (hit - served) * *cost;
    served = hit;
  }
  if (served == 1) return latency;
  const auto memory = number("memory.global.latency");
  return memory ? std::optional(latency + (1 - served) * *memory) : std::nullopt;
}

double Machine::resident_groups(double group_size, double local_bytes) const {
  if (is_cpu()) return units();  // A core runs one group to its end.
  double items = units() * usual_items_per_unit;
  if (const auto groups = number("occupancy.resident_groups"))
    items = *groups * positive_or(profile_->figures.at("occupancy.resident_groups").at, "group_size", 256);
  double per_unit = items / units() / group_size;
  // Small groups run out of slots before they run out of items.
  if (const auto small = one_round(*this, "occupancy.resident_small_groups"))
    per_unit = std::min(per_unit, small->first / units());
  if (local_bytes > 0) {
    double room = reported("local_memory_bytes").value_or(0);
    if (const auto holding = one_round(*this, "occupancy.resident_with_local_memory"))
      room = std::max(room, holding->first / units() * positive_or(holding->second, "local_memory", 0));
    if (room > 0) per_unit = std::min(per_unit, room / local_bytes);
  }
  return units() * std::clamp(std::floor(per_unit + 1e-9), 1.0, 65536.0);
}

}  // namespace clgauge
