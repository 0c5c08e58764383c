#include <fmt/core.h>

#include "clgauge/cli/common.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {
namespace {

Exit show(const Arguments& arguments) {
  const Profile profile = load_profile(arguments.operands[0]);
  if (arguments.has("json")) {
    print_json(without_curves(profile));
  } else {
    fmt::print("{}",
               arguments.has("all") ? heading(profile) + list_figures(profile.figures) : summary(profile));
  }
  return Exit::done;
}

const RegisterCommand registration{{Topic::reading,
                                    "show",
                                    "Show a profile on one screen",
                                    {{"PROFILE", "", "a profile"}, {"--all", "", "list every figure"}},
                                    show}};

}  // namespace
}  // namespace clgauge::cli
