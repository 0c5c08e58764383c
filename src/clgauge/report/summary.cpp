#include "clgauge/report/summary.hpp"

#include <fmt/core.h>

#include <map>

#include "clgauge/profile/text.hpp"
#include "clgauge/profile/units.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge {
namespace {

constexpr double worrying_drift = 1.25;

std::string field(const Node& section, std::string_view key) {
  const Node* value = section.find(key);
  return value != nullptr && value->is_scalar() ? printable(value->text()) : "?";
}

std::string value_text(const Figure& figure) {
  if (!figure.has_value()) return std::string(name_of(figure.status));
  return figure.is_number() ? format_quantity(figure.value.number(), figure.unit) : figure.value.text();
}

/// The figure's value or status; empty if it was not measured.
std::string cell(const Profile& profile, const std::string& key) {
  const auto figure = profile.figures.find(key);
  return figure == profile.figures.end() || figure->second.status == Status::skipped
             ? ""
             : value_text(figure->second);
}

std::string latency_cell(const Profile& profile, const std::string& key) {
  const auto latency = profile.number(key);
  const auto clock = profile.number("stability.clock");
  return cell(profile, key) +
         (latency && clock ? fmt::format(" ({:.0f} cycles)", *latency * *clock / 1e3) : "");
}

std::string hierarchy_table(const Profile& profile) {
  TextRows rows{{"Level", "Capacity", "Usable", "Latency", "Read"}};
  for (int level = 1; !cell(profile, fmt::format("cache.{}.capacity", level)).empty(); ++level) {
    const std::string prefix = fmt::format("cache.{}.", level);
    rows.push_back({fmt::format("cache {}", level), cell(profile, prefix + "capacity"),
                    cell(profile, prefix + "usable"), latency_cell(profile, prefix + "latency"),
                    cell(profile, prefix + "read")});
  }
  for (const auto& [label, prefix] :
       {std::pair<std::string, std::string>{"memory", "memory.global."}, {"local", "local."}}) {
    const std::string latency = latency_cell(profile, prefix + "latency");
    const std::string read = cell(profile, prefix + "read");
    if (!latency.empty() || !read.empty()) rows.push_back({label, "", "", latency, read});
  }
  return rows.size() > 1 ? align_columns(rows) + "\n" : "";
}

struct Topic {
  const char* title;
  std::vector<std::pair<const char*, const char*>> labelled_keys;
};

const std::vector<Topic>& topics() {
  static const std::vector<Topic> all{
      {"Floating point",
       {{"fp32", "compute.fp32.peak"}, {"fp64", "compute.fp64.peak"}, {"fp16", "compute.fp16.peak"}}},
      {"Integer",
       {{"int32", "compute.int32.peak"}, {"int64", "compute.int64.peak"}, {"int8", "compute.int8.peak"}}},
      {"Memory",
       {{"write", "memory.global.write"}, {"copy", "memory.global.copy"}, {"triad", "memory.global.triad"}}},
      {"Access",
       {{"line", "cache.line_size"},
        {"strided", "memory.global.stride_cost"},
        {"random", "memory.global.random_cost"}}},
      {"Branches",
       {{"lock-step width", "branch.lockstep_width"}, {"4 paths cost", "branch.divergence_cost"}}},
      {"Occupancy", {{"units", "occupancy.compute_units"}, {"resident groups", "occupancy.resident_groups"}}},
      {"Launch",
       {{"latency", "launch.latency"}, {"round trip", "launch.round_trip"}, {"rate", "launch.rate"}}},
      {"Transfer",
       {{"to device", "transfer.to_device.pinned"}, {"from device", "transfer.from_device.pinned"}}},
  };
  return all;
}

std::string tally(const Profile& profile) {
  std::map<Status, int> counts;
  for (const auto& [key, figure] : profile.figures) ++counts[figure.status];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, name_of(status)));
  return fmt::format("Figures: {}. `clgauge show --all` lists them.\n",
                     parts.empty() ? "none" : join(parts, ", "));
}

}  // namespace

std::string format_quantity(double number, std::string_view unit) {
  if (unit == "B") return format_bytes(number);
  if (unit == "count") return Node(number).text();
  if (unit == "ns" && number >= 1e3) {
    unit = number >= 1e6 ? "ms" : "us";
    number /= number >= 1e6 ? 1e6 : 1e3;
  }
  const std::string digits = Node(round_to_digits(number, 3)).text();
  return unit == "x" ? digits + "x" : unit == "1/s" ? digits + "/s" : fmt::format("{} {}", digits, unit);
}

std::string list_figures(const Figures& figures) {
  TextRows rows;
  for (const auto& [key, figure] : figures) {
    const bool has_interval = figure.is_number() && figure.low < figure.high;
    rows.push_back({key, value_text(figure),
                    has_interval ? format_quantity(figure.low, figure.unit) + " to " +
                                       format_quantity(figure.high, figure.unit)
                                 : figure.reason});
  }
  return align_columns(rows);
}

std::string heading(const Profile& profile) {
  return fmt::format("{} ({}), {}, driver {}\n{} run of {} s, {}\n\n", field(profile.device, "name"),
                     field(profile.device, "type"), field(profile.device, "platform"),
                     field(profile.device, "driver"), field(profile.run, "preset"),
                     field(profile.run, "seconds"), field(profile.run, "started"));
}

std::string summary(const Profile& profile) {
  TextRows rows;
  for (const Topic& topic : topics()) {
    std::vector<std::string> row{topic.title};
    for (const auto& [label, key] : topic.labelled_keys) {
      if (const std::string value = cell(profile, key); !value.empty())
        row.push_back(fmt::format("{} {}", label, value));
    }
    if (row.size() > 1) rows.push_back(row);
  }
  return heading(profile) + hierarchy_table(profile) + align_columns(rows) + (rows.empty() ? "" : "\n") +
         tally(profile);
}

std::vector<std::string> cautions(const Profile& profile) {
  std::vector<std::string> found;
  if (profile.cut_short) found.push_back("the file was cut short: " + *profile.cut_short);
  if (!profile.fit_for_decisions())
    found.emplace_back("a smoke run only proves that the probes work: its figures are not fit for decisions");
  if (const auto drift = profile.number("stability.drift");
      drift && *drift > worrying_drift && profile.fit_for_decisions()) {
    found.push_back(fmt::format(
        "the device's speed varied {:.2f}-fold during the run: it throttles or is shared", *drift));
  }
  return found;
}

}  // namespace clgauge
