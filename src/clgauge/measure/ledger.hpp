#pragma once

// How what a probe recorded, whole or not, enters a profile.

#include <optional>
#include <set>
#include <string>

#include "clgauge/measure/sweep.hpp"

namespace clgauge {

/// `reason` on one short line, without the folders of the files that a build log names.
std::string publishable(const std::string& reason);

/// Why a curve of `recording` failed, if one did.
std::optional<std::string> failure_in(const Recording& recording);

Recording nothing_because(const Probe& probe, Status status, const std::string& reason);

/// The curves that `profile` holds of `probe`.
Curves curves_of(const Profile& profile, const Probe& probe);

/// Whether a figure of `probe` is absent, failed or skipped.
bool is_lacking(const Profile& profile, const Probe& probe);

/// Whether a figure of the probe is inconclusive, and more timings might settle it.
bool is_inconclusive(const Profile& profile, const Probe& probe);

/// Replaces the curves and figures of `probe`.
void store(Profile& profile, const Probe& probe, const Recording& recording);

/// The same for a sweep that stopped for `cause`. Finished figures are kept, but if no figure would show the
/// loss, they all rest on half a curve or lack their control, and none is.
void store_unfinished(Profile& profile, const Probe& probe, const Recording& recording, const Figure& cause);

/// Derives again the figures that read the curves of the `changed` probes.
void refresh_dependents(Profile& profile, const std::set<std::string>& changed);

}  // namespace clgauge
