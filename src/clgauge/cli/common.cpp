#include "clgauge/cli/common.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "clgauge/catalogue/catalogue.hpp"
#include "clgauge/profile/json.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {

Option device_option() {
  return {"-d,--device", "DEV",
          "0:1, gpu, cpu or part of a name (default: $CLGAUGE_DEVICE, else the first GPU)"};
}

Option timeout_option() {
  return {"--timeout", "TIME", "give up on a driver call after this long (default: 30s)"};
}

void warn(const std::string& message) { fmt::print(stderr, "warning: {}\n", printable(message)); }

void print_json(const Node& document) { fmt::print("{}\n", write_json(document)); }

Node without_curves(const Profile& profile) {
  Node document = profile.to_node();
  document.erase("curves");
  return document;
}

int report_errors(const std::function<Exit()>& command) {
  const auto fail = [](const std::exception& error, Exit code) {
    fmt::print(stderr, "error: {}\n", error.what());
    return static_cast<int>(code);
  };
  try {
    const Exit code = command();
    if (std::fflush(stdout) != 0) throw InputError("cannot write to standard output");
    return static_cast<int>(code);
  } catch (const NoDevice& error) {
    return fail(error, Exit::no_device);
  } catch (const WorkerFailure& error) {
    return fail(error, Exit::no_device);
  } catch (const Abandoned& error) {
    return fail(error, Exit::interrupted);
  } catch (const std::exception& error) {
    return fail(error, Exit::bad_input);
  }
}

Profile load_profile(const std::string& path) {
  Profile profile = Profile::load(path);
  for (const std::string& caution : cautions(profile)) warn(fmt::format("{}: {}", path, caution));
  for (auto& [key, figure] : profile.figures) {
    // Models and scripts take a bare number to be in the catalogue's unit.
    if (const auto fault = unit_fault(key, figure)) figure = Figure::missing(Status::inconclusive, *fault);
  }
  return profile;
}

Plan plan_from(const Arguments& arguments) {
  Plan plan;
  if (const auto file = arguments.last("config")) plan.read_file(*file);
  for (const auto& [name, values] : arguments.options) {
    try {
      if (name == "set") {
        for (const std::string& assignment : values) plan.choose_axis(assignment);
      } else if (!values.empty()) {
        plan.choose(name, name == "only" || name == "skip" ? join(values, ",") : values.back());
      }
    } catch (const InputError& error) {
      std::string flag = name;
      std::ranges::replace(flag, '_', '-');
      throw InputError(fmt::format("--{}: {}", flag, error.what()));
    }
  }
  plan.force = plan.force || arguments.has("force");
  plan.resume = plan.resume || arguments.has("resume");
  return plan;
}

ListedDevice choose_device(const Plan& plan) {
  const Inventory inventory = Inventory::take(plan.timeout);
  for (const DriverProblem& problem : inventory.problems) warn(problem.driver + ": " + problem.reason);
  const char* from_environment = std::getenv("CLGAUGE_DEVICE");
  const ListedDevice& device =
      inventory.choose(plan.device.empty() && from_environment != nullptr ? from_environment : plan.device);
  fmt::print(stderr, "device {}: {} ({})\n", device.id, printable(device.field("name")),
             printable(device.field("platform")));
  return device;
}

std::vector<std::string> device_differences(const Profile& profile, const ListedDevice& device) {
  std::vector<std::string> differences;
  for (const char* key : {"name", "vendor", "type", "platform", "driver"}) {
    const Node* recorded = profile.device.find(key);
    if (recorded != nullptr && recorded->text() != device.field(key)) {
      differences.push_back(fmt::format("the {} is '{}', but the profile has '{}'", key,
                                        excerpt(device.field(key)), excerpt(recorded->text())));
    }
  }
  return differences;
}

}  // namespace clgauge::cli
