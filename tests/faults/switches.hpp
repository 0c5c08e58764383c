#pragma once

// A fault is switched on by the environment variable FAULT_<NAME>. The loader skips a library that fails to
// load without a word, so every fault that fires adds a line to the file that FAULT_LOG names.

#include <CL/cl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <optional>
#include <set>
#include <string>

namespace faults {

inline std::optional<std::string> setting(const std::string& name) {
  const char* value = std::getenv(("FAULT_" + name).c_str());
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

inline std::optional<std::size_t> amount(const std::string& name) {
  const auto value = setting(name);
  return value ? std::optional<std::size_t>(std::stoull(*value)) : std::nullopt;
}

/// Logs "PROCESS EVENT DETAIL", once in each process.
inline void note(const std::string& event, const std::string& detail = "") {
  static std::set<std::string> noted;
  const std::string line = std::to_string(getpid()) + " " + event + " " + detail + "\n";
  if (noted.insert(line).second) std::ofstream(setting("LOG").value_or(""), std::ios::app) << line;
}

/// Whether any process has logged `event`.
inline bool was_noted(const std::string& event) {
  std::ifstream log(setting("LOG").value_or(""));
  for (std::string word; log >> word;) {
    if (word == event) return true;
  }
  return false;
}

/// Never returns if `action` is hang, abort or exit.
inline void end_if_fatal(const std::string& action) {
  if (action == "abort") std::abort();
  if (action == "exit") std::_Exit(0);
  while (action == "hang") pause();
}

/// Where a clGet...Info call wants its answer.
struct Answer {
  std::size_t room;
  void* place;
  std::size_t* size;

  cl_int bytes(const void* data, std::size_t count) const {
    if (size != nullptr) *size = count;
    if (place == nullptr) return CL_SUCCESS;
    if (room < count) return CL_INVALID_VALUE;
    std::memcpy(place, data, count);
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const std::string& value) const { return bytes(value.c_str(), value.size() + 1); }
  template <typename Value>
  [[nodiscard]] cl_int value(const Value& value) const {
    return bytes(&value, sizeof(Value));  // NOLINT(bugprone-sizeof-expression): handles are pointers.
  }
};

template <typename Handle>
Handle refuse(cl_int code, cl_int* error) {
  if (error != nullptr) *error = code;
  return nullptr;
}

}  // namespace faults
