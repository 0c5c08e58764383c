#pragma once

#include <functional>
#include <string>

#include "clgauge/cli/commands.hpp"
#include "clgauge/measure/inventory.hpp"
#include "clgauge/measure/plan.hpp"
#include "clgauge/profile/profile.hpp"

namespace clgauge::cli {

Option device_option();
Option timeout_option();

void warn(const std::string& message);
void print_json(const Node& document);
Node without_curves(const Profile& profile);

/// Runs `command`, turning the errors that it throws into a message and an exit code.
int report_errors(const std::function<Exit()>& command);

/// Loads a profile and warns of anything that limits its use. A figure in the wrong unit loses its value.
Profile load_profile(const std::string& path);

/// The choices of a sweep file, if any, overridden by the command line's.
Plan plan_from(const Arguments& arguments);

/// The planned device, or the one that CLGAUGE_DEVICE names, or the default. Says which, and warns of broken
/// drivers.
ListedDevice choose_device(const Plan& plan);

/// How `device` differs from the one that `profile` describes; empty if it is the same, with the same driver.
std::vector<std::string> device_differences(const Profile& profile, const ListedDevice& device);

}  // namespace clgauge::cli
