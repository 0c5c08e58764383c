#include "clgauge/model/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clgauge {
namespace {

constexpr double sampled_share = 0.1;
constexpr double most_sampling_time = 2e9;
constexpr double least_slice_time = 2e6;  // Shorter slices show their start-up more than the kernel.
constexpr double most_passes = 3;
constexpr double most_stretches = 16;
constexpr double cache_error = 0.1;  // A slice never finds the caches quite as the whole launch does.

/// The time of one wave in each pass over one stretch of the launch.
using Stretch = std::vector<double>;

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Scales down any pass that was slower than the others in most stretches.
void discount_slow_passes(std::vector<Stretch>& stretches) {
  constexpr double slow = 1.25;
  for (std::size_t pass = 0; pass < stretches[0].size() && stretches.size() > 2; ++pass) {
    std::vector<double> excess;
    for (const Stretch& stretch : stretches) excess.push_back(stretch[pass] / median(stretch));
    const double factor = median(excess);
    for (Stretch& stretch : stretches) stretch[pass] /= factor > slow ? factor : 1;
  }
}

/// The time of an average wave. Interference only adds time, so where all stretches take about the same, the
/// least in each counts. Differences beyond what interference explains are the kernel's own, and are
/// averaged.
Estimate average_wave(const std::vector<Stretch>& stretches) {
  constexpr double even = 1.3;
  constexpr double beyond_interference = 3;
  std::vector<double> least;
  std::vector<double> middle;
  std::vector<double> average;
  bool has_hot_spots = false;
  for (const Stretch& stretch : stretches) {
    least.push_back(std::ranges::min(stretch));
    middle.push_back(median(stretch));
    average.push_back(mean(stretch));
    has_hot_spots = has_hot_spots || std::ranges::max(stretch) > beyond_interference * least.back();
  }
  const bool is_even = std::ranges::max(least) < even * std::ranges::min(least);
  const double wave = mean(has_hot_spots ? average : is_even ? least : middle);
  const double margin = stretches.size() > 1 ? 1 + cache_error : 2;
  return {wave, std::min(wave, mean(least)) / margin, std::max(wave, mean(average)) * margin};
}

}  // namespace

Slice slice_at(const Extent& groups, double position, std::size_t wanted) {
  auto centre =
      std::min(static_cast<std::size_t>(position * static_cast<double>(volume(groups))), volume(groups) - 1);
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

Extrapolation extrapolate(const Extent& groups, const SliceTimer& timer) {
  Extrapolation made;
  const auto waves_in = [&](const Extent& box) {
    return std::ceil(static_cast<double>(volume(box)) / static_cast<double>(timer.resident));
  };
  const auto wave_time_at = [&](double position, double waves) {
    const Slice slice = slice_at(groups, position, static_cast<std::size_t>(waves) * timer.resident);
    const double time = timer.time_of(slice);
    made.sampling_time += time;
    made.share_run += static_cast<double>(volume(slice.groups)) / static_cast<double>(volume(groups));
    return std::max(time - timer.fixed_cost, time / 8) / waves_in(slice.groups);
  };
  const double waves = waves_in(groups);
  // The pilot warms the device up and sizes the rest.
  const double pilot_waves = std::max(1.0, std::floor(waves / 200));
  const double pilot = wave_time_at(0.5, pilot_waves);
  const double affordable =
      std::floor(std::min(waves * sampled_share - pilot_waves / 2, most_sampling_time / pilot));
  std::vector<Stretch> stretches{{pilot}};
  if (affordable >= 1) {
    const double passes = std::min(affordable, most_passes);
    const double count =
        std::floor(std::min(affordable / passes,
                            std::clamp(affordable * pilot / passes / least_slice_time, 5.0, most_stretches)));
    stretches.assign(static_cast<std::size_t>(count), {});
    for (std::size_t pass = 0; static_cast<double>(pass) < passes; ++pass) {
      if (pass > 0) timer.rest();
      for (std::size_t turn = 0; turn < stretches.size(); ++turn) {
        const std::size_t stretch = (turn + pass) % stretches.size();  // The first after a rest is slow.
        // The golden ratio keeps slices from all falling in the same columns.
        const double within = 0.4 + std::fmod(0.618034 * static_cast<double>(stretch * 3 + pass), 1) / 5;
        const double position =
            (static_cast<double>(stretch) + (static_cast<double>(pass) + within) / passes) / count;
        stretches[stretch].push_back(wave_time_at(position, std::floor(affordable / passes / count)));
      }
    }
  }
  discount_slow_passes(stretches);
  const Estimate all = scaled(average_wave(stretches), waves);
  made.time = {all.value + timer.fixed_cost, all.low + timer.fixed_cost, all.high + timer.fixed_cost};
  return made;
}

}  // namespace clgauge
