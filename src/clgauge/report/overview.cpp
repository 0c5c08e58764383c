#include "clgauge/report/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge {
namespace {

std::string latency_text(const Profile& profile, const std::string& key) {
  const auto latency = profile.number(key);
  const auto clock = profile.number("stability.clock");
  return brief_value(profile, key) +
         (latency && clock ? fmt::format(" ({:.0f} cycles)", *latency * *clock / 1e3) : "");
}

bool hides_last_cache(const Profile& profile) {
  return profile.number("cache.levels") && profile.figures.contains("cache.last.capacity") &&
         !profile.number("cache.last.capacity");
}

}  // namespace

std::vector<MemoryLevel> memory_levels(const Profile& profile) {
  std::vector<MemoryLevel> levels;
  for (int level = 1; profile.number(fmt::format("cache.{}.capacity", level)); ++level)
    levels.push_back({fmt::format("L{}", level), fmt::format("cache.{}.", level)});
  levels.push_back({"memory", "memory.global."});
  levels.push_back({"local", "local."});
  return levels;
}

TextRows hierarchy_rows(const Profile& profile) {
  TextRows rows{{"Level", "Capacity", "Usable", "Latency", "Read"}};
  if (const std::string lack = brief_value(profile, "cache.1.capacity");
      !lack.empty() && !profile.number("cache.1.capacity")) {
    rows.push_back({"caches", lack, "", "", ""});
  }
  for (const auto& [name, prefix] : memory_levels(profile)) {
    if (name == "memory" && hides_last_cache(profile))
      rows.push_back({"last", brief_value(profile, "cache.last.capacity"), "", "", ""});
    std::vector row{name, brief_value(profile, prefix + "capacity"), brief_value(profile, prefix + "usable"),
                    latency_text(profile, prefix + "latency"), brief_value(profile, prefix + "read")};
    if (std::ranges::count(row, "") + 1 < std::ssize(row)) rows.push_back(std::move(row));
  }
  return rows.size() > 1 ? rows : TextRows{};
}

const std::vector<Headline>& headlines() {
  static const std::vector<Headline> all{
      {"Float peak",
       {{"fp32", "compute.fp32.peak"}, {"fp64", "compute.fp64.peak"}, {"fp16", "compute.fp16.peak"}}},
      {"Integer peak",
       {{"int32", "compute.int32.peak"}, {"int64", "compute.int64.peak"}, {"int8", "compute.int8.peak"}}},
      {"Memory",
       {{"write", "memory.global.write"}, {"copy", "memory.global.copy"}, {"cache line", "cache.line_size"}}},
      {"Slowdown when",
       {{"strided", "memory.global.stride_cost"},
        {"random", "memory.global.random_cost"},
        {"branches diverge", "branch.divergence_cost"}}},
      {"Parallelism",
       {{"compute units", "occupancy.compute_units"},
        {"resident groups", "occupancy.resident_groups"},
        {"lock-step width", "branch.lockstep_width"}}},
      {"Kernel launch",
       {{"latency", "launch.latency"}, {"round trip", "launch.round_trip"}, {"rate", "launch.rate"}}},
      {"Host transfer",
       {{"to device", "transfer.to_device.pinned"}, {"from device", "transfer.from_device.pinned"}}},
  };
  return all;
}

std::string brief_value(const Profile& profile, const std::string& key) {
  const auto figure = profile.figures.find(key);
  if (figure == profile.figures.end() || figure->second.status == Status::skipped) return "";
  return value_text(figure->second);
}

std::string field_text(const Node& section, std::string_view key) {
  const Node* value = section.find(key);
  return value != nullptr && value->is_scalar() ? printable(value->text()) : "?";
}

std::string tally(const Profile& profile) {
  std::map<Status, int> counts;
  for (const auto& [key, figure] : profile.figures) ++counts[figure.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, name_of(status)));
  return parts.empty() ? "none" : join(parts, ", ");
}

}  // namespace clgauge
