#pragma once

#include <string>
#include <vector>

#include "clgauge/measure/inventory.hpp"
#include "clgauge/profile/profile.hpp"

namespace clgauge {

struct Spot {
  std::string key;
  Figure now;
  bool agrees;
};

/// Measures a few of the profile's figures again, at the parameters that gave them.
std::vector<Spot> spot_check(const Profile& profile, const ListedDevice& device, Seconds timeout);

}  // namespace clgauge
