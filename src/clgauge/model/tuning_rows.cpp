#include "clgauge/model/tuning_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

constexpr std::uint32_t unset = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t max_held_bytes = std::size_t{96} << 20U;

TuningValue value_from(const std::string& spelt, const Node& node) {
  TuningValue value{spelt, spelt, std::nullopt};
  if (node.is(Node::Kind::number)) value.number = node.number();
  if (node.is(Node::Kind::boolean)) value.number = node.boolean() ? 1 : 0;
  if (node.is(Node::Kind::text)) {
    value.identity = node.text();
    value.number = parse_number(trim(value.identity));
  }
  if (value.number) value.identity = fmt::format("{}", *value.number);
  return value;
}

}  // namespace

std::vector<std::string> TuningTable::names() const {
  std::vector<std::string> all;
  all.reserve(parameters.size());
  for (const TuningParameter& parameter : parameters) all.push_back(parameter.name);
  return all;
}

std::optional<std::size_t> TuningTable::column(std::string_view name) const {
  auto found = std::ranges::find(parameters, name, &TuningParameter::name);
  if (found == parameters.end()) {
    found = std::ranges::find(parameters, lower_case(name),
                              [](const TuningParameter& parameter) { return lower_case(parameter.name); });
  }
  if (found == parameters.end()) return std::nullopt;
  return static_cast<std::size_t>(found - parameters.begin());
}

void TuningRows::charge(std::size_t bytes) {
  held_bytes_ += bytes;
  if (held_bytes_ > max_held_bytes)
    json_.reject(
        fmt::format("the parameter values pass the limit of {} MiB in memory", max_held_bytes >> 20U));
}

void TuningRows::declare(const std::string& name) {
  if (!columns_.emplace(name, row_.size()).second)
    json_.reject(fmt::format("duplicate key '{}'", excerpt(name)));
  if (row_.size() == max_tuning_parameters)
    json_.reject(fmt::format("more than the limit of {} parameters", max_tuning_parameters));
  table_.parameters.push_back({name, {}});
  indices_.emplace_back();
  row_.push_back(unset);
}

std::uint32_t TuningRows::index_of(std::size_t column, const std::string& spelt) {
  std::vector<TuningValue>& values = table_.parameters[column].values;
  // Spaces are mostly written in order, so most values repeat the row above.
  if (table_.size() > 0 && table_.value(table_.size() - 1, column).json == spelt)
    return table_.cell(table_.size() - 1, column);
  if (const auto known = indices_[column].find(spelt); known != indices_[column].end()) return known->second;
  charge(2 * sizeof(TuningValue) + 3 * spelt.size());
  values.push_back(value_from(spelt, json_.decode(spelt)));
  return indices_[column][spelt] = static_cast<std::uint32_t>(values.size() - 1);
}

bool TuningRows::read_value(const std::string& name) {
  const auto column = columns_.find(name);
  if (column == columns_.end()) return false;
  if (row_[column->second] != unset) json_.reject(fmt::format("duplicate key '{}'", excerpt(name)));
  row_[column->second] = index_of(column->second, json_.spelling());
  return true;
}

void TuningRows::read_configuration() {
  json_.members("a configuration", [&](const std::string& name) {
    if (table_.size() == 0) declare(name);
    if (!read_value(name)) {
      json_.reject(fmt::format("configuration {} differs from the first: {}", table_.size() + 1,
                               printable(unknown_name_message("parameter", name, table_.names()))));
    }
  });
}

void TuningRows::finish_row(double speed) {
  if (row_.empty()) json_.reject("a configuration has no parameters");
  if (const auto gap = std::ranges::find(row_, unset); gap != row_.end()) {
    json_.reject(fmt::format("configuration {} lacks the parameter '{}'", table_.size() + 1,
                             excerpt(table_.parameters[gap - row_.begin()].name)));
  }
  if (table_.size() == max_configurations)
    json_.reject(fmt::format("more than the limit of {} configurations", max_configurations));
  charge(row_.size() * sizeof(std::uint32_t));
  table_.cells.insert(table_.cells.end(), row_.begin(), row_.end());
  table_.speeds.push_back(speed);
  std::ranges::fill(row_, unset);
  json_.end_record();
}

}  // namespace clgauge
