#include "clgauge/cli/commands.hpp"

#include <algorithm>
#include <tuple>

namespace clgauge::cli {
namespace {

std::vector<Command>& registered() {
  static std::vector<Command> commands;
  return commands;
}

}  // namespace

RegisterCommand::RegisterCommand(Command command) {
  registered().push_back(std::move(command));
  std::ranges::sort(registered(), {}, [](const Command& each) { return std::tie(each.topic, each.name); });
}

const std::vector<Command>& all_commands() { return registered(); }

}  // namespace clgauge::cli
