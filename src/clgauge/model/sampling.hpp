#pragma once

#include <functional>

#include "clgauge/infer/statistics.hpp"
#include "clgauge/model/kernel.hpp"

namespace clgauge {

/// A box of work-groups that follow one another in a launch.
struct Slice {
  Extent first;
  Extent groups;
};

struct Extrapolation {
  Estimate time;              ///< Of the whole launch, in ns.
  double sampling_time = 0;   ///< Of all the slices that ran.
  double share_run = 0;  ///< Of the groups.
};

/// About `wanted` groups around `position`, which runs from 0 to 1 through the launch.
Slice slice_at(const Extent& groups, double position, std::size_t wanted);

/// Times slices from all over a launch, each a multiple of `resident` groups, and extends the line through them.
/// `fixed_cost` is the time of a launch that does nothing.
Extrapolation extrapolate(const Extent& groups, std::size_t resident, double fixed_cost,
                          const std::function<double(const Slice&)>& time_of);

}  // namespace clgauge
