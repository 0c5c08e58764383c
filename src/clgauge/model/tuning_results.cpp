#include "clgauge/model/tuning_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

constexpr double failed = 0;

std::string_view unquoted(std::string_view spelt) {
  return spelt.starts_with('"') ? trim(spelt.substr(1, spelt.size() - 2)) : spelt;
}

void refuse_repeat(const JsonStream& json, bool& seen, const std::string& key) {
  if (std::exchange(seen, true)) json.reject(fmt::format("duplicate key '{}'", key));
}

/// Kernel Tuner marks a failure with an error's name, and once did with 1e20.
double speed_from(const JsonStream& json, std::string_view spelt) {
  if (spelt == "null") return no_time;
  const auto time = parse_number(unquoted(spelt));
  const bool is_word = spelt.starts_with('"') && unquoted(spelt).find_first_of("0123456789") != 0;
  if (!time && (is_word || spelt == "Infinity")) return failed;
  if (!time || *time < 0) json.reject(fmt::format("a time must be a number from 0, not {}", excerpt(spelt)));
  if (*time >= 1e20) return failed;
  return *time < 1e-20 ? no_time : 1 / *time;
}

double read_t4_measurements(JsonStream& json) {
  double speed = no_time;
  json.items("'measurements'", [&] {
    bool is_time = false;
    std::string value = "null";
    json.members("a measurement", [&](const std::string& key) {
      if (key == "name") {
        is_time = lower_case(unquoted(json.spelling())) == "time";
      } else if (key == "value" && json.peek() != '[') {
        value = json.spelling();
      } else {
        json.skip();
      }
    });
    if (is_time) speed = speed_from(json, value);
  });
  return speed;
}

double read_t4_runtimes(JsonStream& json) {
  double total = 0;
  double count = 0;
  json.members("'times'", [&](const std::string& key) {
    if (key != "runtimes" || json.peek() != '[') return json.skip();
    json.items(key, [&] {
      const double speed = speed_from(json, json.spelling());
      if (!(speed > 0)) return;
      total += 1 / speed;
      ++count;
    });
  });
  return count > 0 ? count / total : no_time;
}

bool read_t4_validity(JsonStream& json) {
  static const std::vector<std::string> known{"correct", "timeout",     "compile",
                                              "runtime", "correctness", "constraints"};
  const std::string word = lower_case(unquoted(json.spelling()));
  // Kernel Tuner's own names for errors end in "Config".
  if (std::ranges::count(known, word) == 0 && !word.ends_with("config"))
    json.reject(unknown_name_message("invalidity", word, known));
  return word == "correct";
}

}  // namespace

void read_cache_entry(JsonStream& json, TuningRows& rows, Times times) {
  double speed = no_time;
  bool has_time = false;
  bool has_error = false;
  json.members("an entry of the cache", [&](const std::string& key) {
    if (rows.read_value(key)) return;
    if (times == Times::needed && key == "time") {
      refuse_repeat(json, has_time, key);
      speed = speed_from(json, json.spelling());
    } else if (times == Times::needed && key == "__error__") {
      has_error = json.spelling() != "null";
    } else {
      json.skip();
    }
  });
  rows.finish_row(has_error ? failed : speed);
}

void read_t4_result(JsonStream& json, TuningRows& rows, Times times) {
  double measured = no_time;
  double sampled = no_time;
  bool is_valid = true;
  bool has_configuration = false;
  bool has_measurements = false;
  const bool counts = times == Times::needed;
  json.members("a result", [&](const std::string& key) {
    if (key == "configuration") {
      refuse_repeat(json, has_configuration, key);
      rows.read_configuration();
    } else if (counts && key == "measurements") {
      refuse_repeat(json, has_measurements, key);
      measured = read_t4_measurements(json);
    } else if (counts && key == "times") {
      sampled = read_t4_runtimes(json);
    } else if (counts && key == "invalidity") {
      is_valid = read_t4_validity(json) && is_valid;
    } else if (counts && key == "correctness") {
      is_valid = parse_number(unquoted(json.spelling())) != 0.0 && is_valid;
    } else {
      json.skip();
    }
  });
  if (!has_configuration) json.reject("a result lacks 'configuration'");
  const double speed = std::isnan(measured) ? sampled : measured;
  rows.finish_row(is_valid ? speed : failed);
}

}  // namespace clgauge
