#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clgauge/profile/profile.hpp"
#include "clgauge/report/plot.hpp"

namespace clgauge {

/// A kernel to show under a device's roofline.
struct PlacedKernel {
  std::string name;
  double intensity;              ///< Operations for each byte.
  std::optional<Figure> rate{};  ///< In GFLOP/s, if it was timed on this device.
};

/// One of the profiles in a report.
struct Subject {
  std::string label;
  Profile profile;
  std::vector<PlacedKernel> kernels{};
};

/// The curve's results in rising order of `axis`; empty if the profile lacks it or records it in another
/// form.
std::vector<PlotPoint> curve_points(const Profile& profile, const std::string& curve, std::string_view axis);

/// Every plot of a report. One for which no profile has data has no series.
std::vector<Plot> device_plots(const std::vector<Subject>& subjects);

}  // namespace clgauge
