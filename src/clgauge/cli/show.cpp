#include <fmt/core.h>

#include "clgauge/cli/colour.hpp"
#include "clgauge/cli/common.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {
namespace {

Exit show(const Arguments& arguments) {
  const Profile profile = load_profile(arguments.operands[0]);
  if (arguments.has("json")) {
    print_json(without_curves(profile));
  } else {
    const Ink ink = ink_for_stdout();
    fmt::print("{}", arguments.has("all") ? heading(profile, ink) + list_figures(profile.figures)
                                          : summary(profile, ink));
  }
  return Exit::done;
}

const RegisterCommand registration{
    {Topic::reading,
     "show",
     "Show a profile on one screen",
     {{"PROFILE", "", "a profile"}, {"--all", "", "list every figure, with its interval or reason"}},
     show}};

}  // namespace
}  // namespace clgauge::cli
