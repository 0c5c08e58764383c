#pragma once

#include <string>
#include <vector>

#include "clgauge/profile/profile.hpp"
#include "clgauge/report/ink.hpp"

namespace clgauge {

/// A number in the handiest form of its unit: "32 KiB", "11.2 us", "189 GFLOP/s".
std::string format_quantity(double number, std::string_view unit);

/// The figure's value with its unit, or else its status.
std::string value_text(const Figure& figure);

/// "31 ns to 33 ns", or why there is no value; empty for an exact value.
std::string interval_or_reason(const Figure& figure);

/// Every figure, a line each, with its interval or its reason.
std::string list_figures(const Figures& figures);

/// The device and the run, in two lines.
std::string heading(const Profile& profile, Ink ink = {});

/// The device on one screen.
std::string summary(const Profile& profile, Ink ink = {});

/// Faults that do not stop a profile from opening.
std::vector<std::string> faults_of(const Profile& profile);

/// What a reader should know before trusting the profile.
std::vector<std::string> cautions(const Profile& profile);

}  // namespace clgauge
