#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "clgauge/model/json_stream.hpp"
#include "clgauge/model/tuning_table.hpp"

namespace clgauge {

/// Adds rows to a table as they are read, holding each to the parameters of the first and to the limits.
class TuningRows {
 public:
  TuningRows(JsonStream& json, TuningTable& table) : json_(json), table_(table) {}

  void declare(const std::string& name);
  /// Takes the next value for the row in hand, if `name` is a parameter.
  bool read_value(const std::string& name);
  /// Takes an object that holds parameters and nothing else.
  void read_configuration();
  void finish_row(double speed);

 private:
  std::uint32_t index_of(std::size_t column, const std::string& spelt);
  void charge(std::size_t bytes);

  JsonStream& json_;
  TuningTable& table_;
  std::vector<std::unordered_map<std::string, std::uint32_t>> indices_;
  std::unordered_map<std::string, std::size_t> columns_;
  std::vector<std::uint32_t> row_;
  std::size_t held_bytes_ = 0;
};

}  // namespace clgauge
