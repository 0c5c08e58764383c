#include "clgauge/model/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clgauge {
namespace {

constexpr double sampled_share = 0.09;
constexpr double most_share = 0.125;
constexpr double most_sampling_time = 2e9;
constexpr double least_slice_time = 5e5;  // Shorter slices show their start-up more than the kernel.
constexpr double most_slices = 24;
constexpr double outlier = 1.15;

/// Slices of equal size, one from each stretch of the launch.
class Survey {
 public:
  Survey(const Extent& groups, std::size_t resident, double fixed_cost, const std::function<double(const Slice&)>& time_of)
      : groups_(groups), resident_(resident), fixed_cost_(fixed_cost), time_of_(time_of) {}

  [[nodiscard]] double waves_in(const Extent& groups) const {
    return std::ceil(static_cast<double>(volume(groups)) / static_cast<double>(resident_));
  }

  /// The time of one round of resident groups.
  double slope_at(double position, double waves) {
    const Slice slice = slice_at(groups_, position, static_cast<std::size_t>(waves) * resident_);
    const double time = time_of_(slice);
    made.sampling_time += time;
    made.share_run += static_cast<double>(volume(slice.groups)) / static_cast<double>(volume(groups_));
    return std::max(time - fixed_cost_, time / 8) / waves_in(slice.groups);
  }

  Extrapolation made;

 private:
  Extent groups_;
  std::size_t resident_;
  double fixed_cost_;
  const std::function<double(const Slice&)>& time_of_;
};

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Twice the standard error, from the differences between neighbours so that a trend does not count as noise.
double uncertainty(const std::vector<double>& slopes) {
  if (slopes.size() < 2) return slopes[0] / 2;
  double squares = 0;
  for (std::size_t i = 1; i < slopes.size(); ++i) squares += std::pow(slopes[i] - slopes[i - 1], 2);
  const auto count = static_cast<double>(slopes.size());
  return 2 * std::sqrt(squares / (2 * (count - 1)) / count);
}

}  // namespace

Slice slice_at(const Extent& groups, double position, std::size_t wanted) {
  auto centre = std::min(static_cast<std::size_t>(position * static_cast<double>(volume(groups))), volume(groups) - 1);
  Slice slice{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t size = groups.at(axis);
    const std::size_t length = std::clamp<std::size_t>(wanted, 1, size);
    slice.groups.at(axis) = length;
    slice.first.at(axis) = std::min(centre % size - std::min(centre % size, length / 2), size - length);
    wanted /= size;
    centre /= size;
  }
  return slice;
}

Extrapolation extrapolate(const Extent& groups, std::size_t resident, double fixed_cost,
                          const std::function<double(const Slice&)>& time_of) {
  Survey survey(groups, resident, fixed_cost, time_of);
  const double waves = survey.waves_in(groups);
  // The pilot warms the device up and sizes the rest.
  const double pilot = survey.slope_at(0.5, std::max(1.0, std::floor(waves / 400)));
  const double affordable = std::floor(std::min(waves * sampled_share, most_sampling_time / pilot));
  const double count = std::min(affordable, std::clamp(std::floor(affordable * pilot / least_slice_time), 4.0, most_slices));
  std::vector<double> slopes;
  if (count < 1) slopes.push_back(pilot);
  const double length = std::floor(affordable / std::max(count, 1.0));
  // The golden ratio moves each slice within its stretch, so that slices do not all fall in one column.
  const auto position = [&](std::size_t index) {
    return (static_cast<double>(index) + 0.25 + std::fmod(0.618034 * static_cast<double>(index + 1), 1) / 2) / count;
  };
  for (std::size_t i = 0; static_cast<double>(i) < count; ++i) slopes.push_back(survey.slope_at(position(i), length));

  // Interference only adds time. What is left of the allowance goes to the slices that stand out most.
  std::vector<std::size_t> order(static_cast<std::size_t>(count));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&](std::size_t index) { return slopes[index]; });
  for (const std::size_t index : order) {
    const bool is_affordable = survey.made.sampling_time + length * mean(slopes) < most_share * waves * mean(slopes);
    if (!is_affordable || slopes[index] < outlier * median(slopes)) break;
    slopes[index] = std::min(slopes[index], survey.slope_at(position(index), length));
  }
  const double time = fixed_cost + waves * mean(slopes);
  const double spread = 1 + (waves > 1 ? uncertainty(slopes) / mean(slopes) : 0) + 0.1;  // Caches add a tenth.
  survey.made.time = {time, time / spread, time * spread};
  return survey.made;
}

}  // namespace clgauge
