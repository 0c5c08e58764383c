#pragma once

#include <cstdlib>
#include <string_view>

#include "clgauge/measure/system.hpp"
#include "clgauge/report/ink.hpp"

namespace clgauge::cli {

/// Colour only on a terminal, and not when NO_COLOR (see no-color.org) or TERM says otherwise.
inline Ink ink_for_stdout() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return {stdout_is_terminal() && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

}  // namespace clgauge::cli
