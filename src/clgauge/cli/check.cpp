#include <fmt/core.h>

#include "clgauge/cli/common.hpp"
#include "clgauge/measure/spot_check.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {
namespace {

Exit check(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const Plan plan = plan_from(arguments);
  const Profile profile = Profile::load(path);
  std::vector<std::string> findings = faults_of(profile);
  Figures measured;
  if (arguments.has("device") && findings.empty()) {
    const ListedDevice device = choose_device(plan);
    findings = device_differences(profile, device);
    if (findings.empty() && !profile.fit_for_decisions())
      warn("a smoke run's figures are not compared with the device");
    const bool comparable = findings.empty() && profile.fit_for_decisions();
    for (const Spot& spot : comparable ? spot_check(profile, device, plan.timeout) : std::vector<Spot>{}) {
      measured.emplace(spot.key, spot.now);
      const Figure& then = profile.figures.at(spot.key);
      if (spot.agrees) continue;
      findings.push_back(fmt::format("{} is now {}, but the profile has {}", spot.key,
                                     spot.now.is_number()
                                         ? format_quantity(spot.now.value.number(), then.unit)
                                         : "unmeasurable (" + spot.now.reason + ")",
                                     format_quantity(then.value.number(), then.unit)));
    }
  }
  if (arguments.has("json")) {
    print_json(Node::map(
        {{"ok", findings.empty()}, {"findings", Node::list(findings)}, {"figures", to_node(measured)}}));
  } else {
    for (const std::string& finding : findings) fmt::print("{}: {}\n", path, printable(finding));
    if (findings.empty())
      fmt::print("{}: valid{}\n", path,
                 arguments.has("device")
                     ? fmt::format(", and describes this device ({} spot checks)", measured.size())
                     : "");
  }
  return findings.empty() ? Exit::done : Exit::finding;
}

const RegisterCommand registration{
    {Topic::measuring,
     "check",
     "Validate a profile, and with -d test whether it still describes a device",
     {{"PROFILE", "", "a profile"},
      {"-d,--device", "DEV", "0:1, gpu, cpu or part of a name"},
      timeout_option()},
     check}};

}  // namespace
}  // namespace clgauge::cli
