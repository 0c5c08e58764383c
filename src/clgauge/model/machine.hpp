#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clgauge/infer/statistics.hpp"
#include "clgauge/profile/profile.hpp"

namespace clgauge {

/// A profile as the models read it. It must not outlive the profile.
class Machine {
 public:
  struct Cache {
    std::string name;  ///< "cache.2"
    double capacity;
  };
  /// Results against one axis, in rising order of the axis.
  using Series = std::vector<std::pair<double, Estimate>>;

  explicit Machine(const Profile& profile);

  [[nodiscard]] const Profile& profile() const { return *profile_; }
  /// A figure, if it is a positive number.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] std::optional<Estimate> estimate(std::string_view key) const;
  /// A positive number that the driver claims.
  [[nodiscard]] std::optional<double> reported(std::string_view key) const;
  /// Empty if the profile lacks the curve.
  [[nodiscard]] Series series(const std::string& curve, std::string_view axis) const;
  /// The curve's result at `position`, by straight lines between logarithms, and level past its ends.
  [[nodiscard]] std::optional<double> along(const std::string& curve, std::string_view axis,
                                            double position) const;

  [[nodiscard]] bool is_cpu() const;
  [[nodiscard]] double units() const;
  /// How many neighbouring items advance together.
  [[nodiscard]] double lockstep_width() const;
  [[nodiscard]] double line_size() const { return number("cache.line_size").value_or(64); }
  /// Nearest first.
  [[nodiscard]] const std::vector<Cache>& caches() const { return caches_; }

  /// The nearest cache that holds `footprint`, or "memory".
  [[nodiscard]] std::string level_holding(double footprint) const;
  /// A load from anywhere in `footprint`, where each cache holds the share of it that fits.
  [[nodiscard]] std::optional<double> latency_within(double footprint) const;
  /// How many groups fit on the device at once.
  [[nodiscard]] double resident_groups(double group_size, double local_bytes) const;

 private:
  const Profile* profile_;
  std::vector<Cache> caches_;
};

}  // namespace clgauge
