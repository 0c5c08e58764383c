#pragma once

#include "clgauge/advise/advice.hpp"
#include "clgauge/cli/common.hpp"
#include "clgauge/workload/runs.hpp"

namespace clgauge::cli {

Option kernel_operand();
Option size_option();
Option profiled_device_option();

/// The description's facts, with a warning if a work-item was seen to leave a buffer.
KernelFacts facts_of(const Description& description);

/// A runner on the chosen device, or else on the one that the profile describes. Throws InputError if the
/// profile is of another device.
KernelRunner runner_for(const Profile& profile, const std::string& profile_path, const Arguments& arguments);

/// Throws InputError if the device's limits rule the kernel out.
void require_runnable(const Profile& profile, const Description& description, const KernelFacts& facts);

/// The first `dimensions` sizes.
Node to_node(const Extent& extent, std::size_t dimensions);
Node to_node(const std::vector<Advice>& advice, const Profile& profile);

/// A numbered list, each item with its gain and the figures behind it.
std::string advice_text(const std::vector<Advice>& advice, const Profile& profile);

/// "12 ms (11 ms to 13 ms)", or the reason why there is no value.
std::string with_interval(const Figure& figure);

}  // namespace clgauge::cli
