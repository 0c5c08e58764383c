#include "clgauge/infer/footprint_curve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>

#include "clgauge/profile/node.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/profile/units.hpp"

namespace clgauge {
namespace {

using Cells = std::vector<std::string_view>;

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }

bool starts_with_number(std::string_view cell) {
  return !cell.empty() && std::string_view("0123456789+-.").find(cell[0]) != std::string_view::npos;
}

/// The first of tab, semicolon, bar and comma that the line uses outside quotes, else a space.
char separator_of(std::string_view line) {
  std::string bare;
  bool quoted = false;
  for (const char letter : trim(line)) {
    quoted = quoted != (letter == '"');
    if (!quoted) bare += letter;
  }
  for (const char separator : {'\t', ';', '|'}) {
    if (bare.find(separator) != std::string::npos) return separator;
  }
  // In "1024 25,5" the comma is a decimal one.
  const auto space = bare.find(' ');
  const auto comma = bare.find(',');
  const bool number_follows = space < comma && starts_with_number(trim(std::string_view(bare).substr(space)));
  return comma == std::string::npos || number_follows ? ' ' : ',';
}

Cells cells_of(std::string_view line, char separator) {
  Cells cells;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || line[at] != separator)) continue;
    std::string_view cell = trim(line.substr(start, at - start));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trim(cell.substr(1, cell.size() - 2));
    start = at + 1;
    if (cell.empty()) continue;
    // Between spaces, a unit belongs to the number or name before it.
    const bool is_unit =
        separator == ' ' && !cells.empty() &&
        (cell[0] == '(' || cell[0] == '[' || (is_letter(cell[0]) && starts_with_number(cells.back())));
    if (is_unit) {
      cells.back() = {cells.back().data(), cell.data() + cell.size()};
    } else {
      cells.push_back(cell);
    }
  }
  return cells;
}

struct Quantity {
  std::string unit;
  double scale;
};

std::optional<Quantity> quantity_named(const std::string& word) {
  if (word == "ns" || word == "nanoseconds" || word == "nsec") return Quantity{"ns", 1};
  if (word == "us" || word == "\xC2\xB5s" || word == "microseconds") return Quantity{"ns", 1e3};
  if (word == "cycles" || word == "cycle" || word == "clocks" || word == "clk" || word == "cy")
    return Quantity{"cycles", 1};
  for (const std::string_view per_second : {"/s", "ps"}) {
    if (!word.ends_with(per_second) || word.size() == per_second.size()) continue;
    if (const auto bytes = bytes_per_unit(word.substr(0, word.size() - per_second.size())))
      return Quantity{"GB/s", *bytes / 1e9};
  }
  return std::nullopt;
}

/// In a curve "KB" means KiB, as cache benchmarks have always used it.
std::optional<double> size_unit(const std::string& word) {
  return bytes_per_unit(word.size() == 2 && word[1] == 'b' ? word.substr(0, 1) : word);
}

/// The words of a heading: "Size_KiB" and "size (KiB)" both give "size" and "kib".
std::vector<std::string> words_of(std::string_view heading) {
  std::string text = lower_case(heading);
  std::ranges::replace_if(
      text, [](char letter) { return letter >= 0 && letter != '/' && !is_letter(letter); }, ' ');
  if (const auto per = text.find(" per s"); per != std::string::npos)
    text.replace(per, text.find(' ', per + 5) - per, "/s");
  std::vector<std::string> words;
  for (const auto word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

class CurveReader {
 public:
  void take(std::string_view line) {
    ++line_number_;
    if (line.size() > max_curve_line_bytes)
      reject(fmt::format("longer than the limit of {} bytes", max_curve_line_bytes));
    if (line.find('\0') != std::string_view::npos) reject("not UTF-8 text; save the file as UTF-8");
    const bool is_comment = trim(line).starts_with('#');
    if (is_comment && separator_ == 0 && heading_.empty()) commented_heading_ = trim(line).substr(1);
    line = line.substr(0, line.find('#'));
    const char separator = separator_ != 0 ? separator_ : separator_of(line);
    Cells cells = cells_of(line, separator);
    if (cells.empty()) return;
    if (separator_ == 0) {
      if (cells.size() < 2 || !starts_with_number(cells[0]) || !starts_with_number(cells[1])) {
        if (cells.size() >= 2) heading_ = line;
        return;
      }
      separator_ = separator;
      read_heading(heading_.empty() ? commented_heading_ : heading_);
    }
    if (cells.size() != 2)
      reject(
          fmt::format("expected two columns, a size and a latency or bandwidth, but found {}", cells.size()));
    if (swapped_) std::swap(cells[0], cells[1]);
    add(cells[0], cells[1]);
  }

  FootprintCurve finish() {
    if (curve_.points.empty())
      throw NodeError(1, "no rows of two numbers: this is neither a curve nor a profile");
    if (ambiguous_line_ > 0 && !decimal_comma_ && !thousands_comma_) {
      throw NodeError(ambiguous_line_,
                      "the comma could mark decimals or thousands; save the numbers with a decimal point and "
                      "no grouping");
    }
    if (decimal_comma_ && thousands_comma_)
      throw NodeError(1, "commas mark both decimals and thousands; save the numbers with no grouping");
    curve_.unit = quantity_ ? quantity_->unit : "";
    curve_.is_bandwidth = quantity_ ? quantity_->unit == "GB/s" : named_bandwidth_.value_or(falls());
    for (CostPoint& point : curve_.points) {
      if (curve_.is_bandwidth) point.cost.value = 1 / point.cost.value;
      point.cost.low = point.cost.high = point.cost.value;
    }
    return std::move(curve_);
  }

  /// Whether commas turned out to group thousands, so that the file must be read again on that footing.
  [[nodiscard]] bool needs_second_reading() const { return thousands_comma_ && ambiguous_line_ > 0; }
  static CurveReader with_thousands() {
    CurveReader reader;
    reader.thousands_comma_ = true;
    return reader;
  }

 private:
  [[noreturn]] void reject(const std::string& cause) const { throw NodeError(line_number_, cause); }

  void read_heading(std::string_view heading) {
    Cells names = cells_of(heading, separator_);
    if (separator_ == ' ' && names.size() > 2) {
      // "size in KiB  latency in ns": the second name starts at the word that says what was measured.
      const std::string lowered = lower_case(heading);
      const auto second = std::min({lowered.find("lat"), lowered.find("band"), lowered.find("time")});
      if (second != std::string::npos) names = {heading.substr(0, second), heading.substr(second)};
    }
    if (names.size() != 2) return;
    const auto is_measure = [](const std::string& word) {
      return quantity_named(word) || word == "latency" || word == "bandwidth";
    };
    swapped_ = std::ranges::any_of(words_of(names[0]), is_measure) &&
               std::ranges::none_of(words_of(names[1]), is_measure);
    for (const std::string& word : words_of(names[swapped_ ? 1 : 0]))
      size_scale_ = size_unit(word).value_or(size_scale_);
    for (const std::string& word : words_of(names[swapped_ ? 0 : 1])) {
      if (const auto quantity = quantity_named(word)) quantity_ = quantity;
      if (word == "latency" || word == "bandwidth") named_bandwidth_ = word == "bandwidth";
    }
  }

  /// A positive number and the unit after it, in lower case.
  std::pair<double, std::string> read_cell(std::string_view cell) {
    const std::size_t unit_start = cell.find_last_of("0123456789") + 1;
    std::string digits(cell.substr(0, unit_start));
    if (const auto comma = digits.rfind(','); comma != std::string::npos) {
      const bool could_group = digits.size() - comma == 4 && digits.find(',') <= 3 && digits[0] != '0';
      const bool must_group =
          digits.find(',') != comma || (digits.find('.') != std::string::npos && digits.find('.') > comma);
      thousands_comma_ = thousands_comma_ || must_group;
      decimal_comma_ = decimal_comma_ || (!must_group && !could_group);
      if (must_group || (could_group && thousands_comma_)) {
        std::erase(digits, ',');
      } else {
        if (could_group && ambiguous_line_ == 0) ambiguous_line_ = line_number_;
        digits[comma] = '.';
      }
    }
    const auto number = parse_number(digits);
    if (!number || *number < 1e-12 || *number > 1e18)
      reject(fmt::format("expected a positive number, found '{}'", excerpt(cell)));
    return {*number, lower_case(trim(cell.substr(unit_start)))};
  }

  void add(std::string_view size_cell, std::string_view value_cell) {
    const auto [size, unit] = read_cell(size_cell);
    const auto scale = unit.empty() ? size_scale_ : size_unit(unit);
    if (!scale) reject(fmt::format("'{}' is not a size such as 4096 or 4 KiB", excerpt(size_cell)));
    if (size * *scale < 1)
      reject(fmt::format("'{}' is less than a byte; give the unit in the header, as in size_MiB",
                         excerpt(size_cell)));
    const auto [value, value_unit] = read_cell(value_cell);
    const auto quantity = value_unit.empty() ? quantity_ : quantity_named(value_unit);
    if (!value_unit.empty() && !quantity)
      reject(fmt::format("the unit of '{}' is not ns, cycles or GB/s", excerpt(value_cell)));
    if (quantity_ && quantity->unit != quantity_->unit) reject("the second column mixes units");
    if (!quantity_) quantity_ = quantity;
    curve_.points.push_back({size * *scale, {value * (quantity ? quantity->scale : 1), 0, 0}});
  }

  /// With nothing else to go by: bandwidth falls as the footprint grows, and latency rises.
  [[nodiscard]] bool falls() const {
    const auto [smallest, largest] = std::ranges::minmax(curve_.points, {}, &CostPoint::footprint);
    return largest.cost.value < smallest.cost.value;
  }

  FootprintCurve curve_;
  int line_number_ = 0;
  char separator_ = 0;
  std::string_view heading_;
  std::string_view commented_heading_;
  bool swapped_ = false;
  double size_scale_ = 1;
  std::optional<Quantity> quantity_;
  std::optional<bool> named_bandwidth_;
  bool decimal_comma_ = false;
  bool thousands_comma_ = false;
  int ambiguous_line_ = 0;
};

void read_lines(std::string_view text, CurveReader& reader) {
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  if (static_cast<std::size_t>(std::ranges::count(text, line_end)) > max_curve_lines) {
    throw NodeError(max_curve_lines + 1, fmt::format("past the limit of {} lines", max_curve_lines));
  }
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(line_end, start), text.size());
    reader.take(text.substr(start, end - start));
    start = end + 1;
  }
}

}  // namespace

FootprintCurve parse_footprint_curve(std::string_view text) {
  CurveReader reader;
  read_lines(text, reader);
  if (reader.needs_second_reading()) {
    reader = CurveReader::with_thousands();
    read_lines(text, reader);
  }
  return reader.finish();
}

}  // namespace clgauge
