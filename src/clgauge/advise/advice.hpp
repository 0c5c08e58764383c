#pragma once

#include <string>
#include <vector>

#include "clgauge/infer/statistics.hpp"
#include "clgauge/profile/profile.hpp"

namespace clgauge {

struct Advice {
  std::string topic;                 ///< A stable word: "vector_width".
  std::string action;                ///< What to do, in plain text.
  Estimate gain;                     ///< How many times faster the code concerned should get.
  std::string against;               ///< What the gain is over: "scalar code".
  std::vector<std::string> figures;  ///< The keys of the profile's figures behind it.
};

/// How to write kernels for the device, most valuable first. An item is left out when its figures are missing
/// or its gain is within their noise.
std::vector<Advice> advise(const Profile& profile);

}  // namespace clgauge
