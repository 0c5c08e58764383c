#pragma once

#include <string>
#include <vector>

#include "clgauge/profile/profile.hpp"

namespace clgauge {

/// A number in the handiest form of its unit: "32 KiB", "11.2 us", "189 GFLOP/s".
std::string format_quantity(double number, std::string_view unit);

/// Every figure, a line each, with its interval or its reason.
std::string list_figures(const Figures& figures);

/// The device and the run, in two lines.
std::string heading(const Profile& profile);

/// The device on one screen.
std::string summary(const Profile& profile);

/// What a reader should know before trusting the profile.
std::vector<std::string> cautions(const Profile& profile);

}  // namespace clgauge
