#include "clgauge/report/summary.hpp"

#include <fmt/core.h>

#include "clgauge/catalogue/catalogue.hpp"
#include "clgauge/profile/units.hpp"
#include "clgauge/report/overview.hpp"
#include "clgauge/report/text_plot.hpp"

namespace clgauge {
namespace {

constexpr double worrying_drift = 1.25;

std::string hierarchy_table(const Profile& profile, Ink ink) {
  const std::string table = align_columns(hierarchy_rows(profile));
  if (table.empty()) return "";
  const std::size_t heading_end = table.find('\n');
  return ink(Ink::Tone::bold, table.substr(0, heading_end)) + table.substr(heading_end);
}

std::string headline_table(const Profile& profile) {
  TextRows rows;
  for (const Headline& headline : headlines()) {
    std::vector<std::string> row{headline.topic};
    for (const auto& [label, key] : headline.entries) {
      if (const std::string value = brief_value(profile, key); !value.empty())
        row.push_back(fmt::format("{} {}", label, value));
    }
    if (row.size() > 1) rows.push_back(row);
  }
  return align_columns(rows);
}

}  // namespace

std::string format_quantity(double number, std::string_view unit) {
  if (unit == "B") return format_bytes(number);
  if (unit == "count" || unit.empty()) return Node(number).text();
  if (unit == "ns" && number >= 1e3) {
    unit = number >= 1e6 ? "ms" : "us";
    number /= number >= 1e6 ? 1e6 : 1e3;
  }
  const std::string digits = Node(round_to_digits(number, 3)).text();
  return unit == "x" ? digits + "x" : unit == "1/s" ? digits + "/s" : fmt::format("{} {}", digits, unit);
}

std::string value_text(const Figure& figure) {
  if (!figure.has_value()) return std::string(name_of(figure.status));
  return figure.is_number() ? format_quantity(figure.value.number(), figure.unit) : figure.value.text();
}

std::string interval_or_reason(const Figure& figure) {
  if (!figure.is_number()) return figure.reason;
  if (figure.low == figure.high) return "";
  return format_quantity(figure.low, figure.unit) + " to " + format_quantity(figure.high, figure.unit);
}

std::string list_figures(const Figures& figures) {
  TextRows rows;
  for (const auto& [key, figure] : figures)
    rows.push_back({key, value_text(figure), interval_or_reason(figure)});
  return align_columns(rows);
}

std::string heading(const Profile& profile, Ink ink) {
  const auto device = [&](const char* key) { return field_text(profile.device, key); };
  const auto run = [&](const char* key) { return field_text(profile.run, key); };
  return fmt::format("{} ({}), {}\nDriver {}; {} run of {} s, {}\n\n", ink(Ink::Tone::bold, device("name")),
                     device("type"), device("platform"), device("driver"), run("preset"), run("seconds"),
                     run("started"));
}

std::string summary(const Profile& profile, Ink ink) {
  std::string text = heading(profile, ink);
  for (const std::string& part : {hierarchy_table(profile, ink), latency_text_plot(profile, ink)}) {
    if (!part.empty()) text += part + "\n";
  }
  return text + headline_table(profile) + fmt::format("Figures: {}; see show --all\n", tally(profile));
}

std::vector<std::string> faults_of(const Profile& profile) {
  std::vector<std::string> faults;
  if (profile.cut_short) faults.push_back("the file was cut short: " + *profile.cut_short);
  for (const auto& [key, figure] : profile.figures) {
    if (!figure.is_number()) continue;
    const double value = figure.value.number();
    if (value < figure.low || value > figure.high) faults.push_back(key + " lies outside its own interval");
    if (value <= 0 && find_spec(key) != nullptr) faults.push_back(key + " is not positive");
    if (const auto fault = unit_fault(key, figure)) faults.push_back(*fault);
  }
  return faults;
}

std::vector<std::string> cautions(const Profile& profile) {
  std::vector<std::string> found = faults_of(profile);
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
