#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clgauge::cli {

enum class Exit { done = 0, finding = 1, bad_input = 2, no_device = 3, probe_failed = 4, interrupted = 130 };

/// The command line as typed. Only main.cpp knows the parser, which is slow to compile.
struct Arguments {
  std::vector<std::string> operands;
  /// By long name with underscores. A flag holds no values.
  std::map<std::string, std::vector<std::string>> options;

  [[nodiscard]] bool has(const std::string& name) const { return options.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>{};
  }
  [[nodiscard]] std::optional<std::string> last(const std::string& name) const {
    return has(name) ? std::optional(options.at(name).back()) : std::nullopt;
  }
};

struct Option {
  std::string name;   ///< "-d,--device"; an operand has no dashes.
  std::string value;  ///< What help calls the value; empty for a flag.
  std::string help;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  Exit (*run)(const Arguments&);
};

Command devices_command();
Command probes_command();
Command run_command();
Command show_command();
Command get_command();
Command check_command();
Command infer_command();

}  // namespace clgauge::cli
