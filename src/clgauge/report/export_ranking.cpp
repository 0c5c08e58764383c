#include "clgauge/report/export_ranking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "clgauge/profile/json.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge {
namespace {

using Rows = std::span<const std::size_t>;

Rows first_rows(const Ranking& ranking, std::size_t count) {
  return Rows(ranking.order).first(std::min(count, ranking.order.size()));
}

std::size_t measured_count(const Ranking& ranking, const RankingSource& source) {
  return static_cast<std::size_t>(std::ranges::count_if(
      ranking.order, [&](std::size_t row) { return !std::isnan(source.scores.measured[row]); }));
}

/// Writes JSON straight to text: a tree of a large space would take gigabytes.
class JsonText {
 public:
  explicit JsonText(const TuningTable& space) : space_(space) {
    for (const std::string& name : space.names()) keys_.push_back(write_json(name) + ": ");
  }

  template <typename Items, typename Write>
  void lines(std::string_view key, const Items& items, Write write) {
    text += fmt::format("  \"{}\": [", key);
    const char* separator = "\n    ";
    for (const auto& item : items) {
      text += separator;
      write(item);
      separator = ",\n    ";
    }
    text += items.empty() ? "]" : "\n  ]";
  }

  void configuration(std::size_t row) {
    for (std::size_t column = 0; column < keys_.size(); ++column)
      text.append(column == 0 ? "{" : ", ").append(keys_[column]).append(space_.value(row, column).json);
    text += '}';
  }

  void scores(const std::vector<double>& by_row, Rows rows) {
    text += "\"scores\": [";
    for (const std::size_t& row : rows) {
      if (&row != rows.data()) text += ", ";
      text += std::isnan(by_row[row]) ? "null" : fmt::format("{:.5g}", by_row[row]);
    }
    text += ']';
  }

  std::string text;

 private:
  const TuningTable& space_;
  std::vector<std::string> keys_;
};

std::string score_cell(double score) {
  if (std::isnan(score)) return "-";
  return score == 0 ? "failed" : fmt::format("{:.3f}", score);
}

}  // namespace

std::string ranking_as_json(const TuningTable& space, const Ranking& ranking,
                            const std::vector<RankingSource>& sources, std::size_t count) {
  const Rows rows = first_rows(ranking, count);
  JsonText json(space);
  json.text += "{\n";
  json.lines("configurations", rows, [&](std::size_t row) { json.configuration(row); });
  json.text += ",\n  ";
  json.scores(ranking.scores, rows);
  json.text += ",\n";
  json.lines("sources", sources, [&](const RankingSource& source) {
    json.text +=
        fmt::format(R"({{"file": {}, "device": {}, "likeness": {}, "weight": {:.5g}, "measured": {}, )",
                    write_json(source.file), write_json(source.device),
                    source.likeness ? fmt::format("{:.5g}", *source.likeness) : "null",
                    ranking.weights[&source - sources.data()], measured_count(ranking, source));
    json.scores(source.scores.measured, rows);
    json.text += '}';
  });
  json.text += ",\n";
  json.lines("removed", ranking.removed, [&](const Ranking::Removal& removal) {
    json.text += "{\"configuration\": ";
    json.configuration(removal.row);
    json.text += ", \"reason\": " + write_json(removal.reason) + "}";
  });
  json.text += "\n}\n";
  return std::move(json.text);
}

std::string ranking_as_text(const TuningTable& space, const Ranking& ranking,
                            const std::vector<RankingSource>& sources, std::size_t count) {
  TextRows table{{"rank"}};
  TextRows legend{{"source", "weight", "likeness", "measured", "file", "device"}};
  for (const std::string& name : space.names()) table[0].push_back(name);
  table[0].emplace_back("score");
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const RankingSource& source = sources[i];
    table[0].push_back(fmt::format("#{}", i + 1));
    legend.push_back({table[0].back(), fmt::format("{:.2f}", ranking.weights[i]),
                      source.likeness ? fmt::format("{:.2f}", *source.likeness) : "-",
                      std::to_string(measured_count(ranking, source)), source.file, source.device});
  }
  const Rows rows = first_rows(ranking, count);
  for (const std::size_t row : rows) {
    std::vector<std::string> cells{std::to_string(table.size())};
    for (std::size_t column = 0; column < space.parameters.size(); ++column)
      cells.push_back(space.value(row, column).json);
    cells.push_back(fmt::format("{:.3f}", ranking.scores[row]));
    for (const RankingSource& source : sources) cells.push_back(score_cell(source.scores.measured[row]));
    table.push_back(std::move(cells));
  }
  std::string text = rows.empty() ? "" : align_columns(table);
  if (rows.size() < ranking.order.size())
    text += fmt::format("and {} more; --top N or --json shows them\n", ranking.order.size() - rows.size());
  if (!sources.empty()) text += "\n" + align_columns(legend);
  std::map<std::string, std::size_t> removals;
  for (const Ranking::Removal& removal : ranking.removed) ++removals[removal.reason];
  if (!removals.empty() && !text.empty()) text += '\n';
  for (const auto& [reason, removed] : removals)
    text += fmt::format("removed {} of {}: {}\n", removed, space.size(), reason);
  return text;
}

}  // namespace clgauge
