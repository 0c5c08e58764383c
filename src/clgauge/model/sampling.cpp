#include "clgauge/model/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clgauge {
namespace {

constexpr double sampled_share = 1.0 / 12;  // Cold slices can cost half as much again as their share.
constexpr double most_sampling_time = 2e9;
constexpr double long_slice_time = 2e6;  // Shorter slices show their start-up as well as the kernel.
constexpr double short_slice_time = 1e5;
constexpr double most_passes = 3;
constexpr double cache_error = 1.1;  // A slice never finds the caches quite as the whole launch does.

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Numbers from 0 to 1 that never fall in step with a grid.
double golden(double index) { return std::fmod(0.6180339887 * index, 1); }

/// Whether times differ by more than interference or one slow start explains.
bool is_uneven(std::vector<double> times) {
  std::ranges::sort(times);
  return times.size() > 2 && (times.back() > 4 * times[0] || times[times.size() - 2] > 1.8 * times[0]);
}

class Survey {
 public:
  Survey(const Extent& groups, const SliceTimer& timer) : groups_(groups), timer_(timer) {}

  Extrapolation run() {
    const double waves = waves_in(groups_);
    // The pilot warms the device up and sizes the rest.
    const double pilot_waves = std::max(1.0, std::floor(waves / 200));
    const double pilot = wave_time(0.5, pilot_waves);
    const double affordable =
        std::floor(std::min(waves * sampled_share - pilot_waves / 2, most_sampling_time / pilot));
    const Estimate all = scaled(
        affordable >= 1 ? average_wave(affordable, pilot) : Estimate{pilot, pilot / 2, pilot * 2}, waves);
    made_.time = {all.value + timer_.fixed_cost, all.low + timer_.fixed_cost, all.high + timer_.fixed_cost};
    return made_;
  }

 private:
  [[nodiscard]] double waves_in(const Extent& box) const {
    return std::ceil(static_cast<double>(volume(box)) / static_cast<double>(timer_.resident));
  }

  double wave_time(double position, double waves, bool is_one_group = false) {
    const Slice slice =
        slice_at(groups_, position, is_one_group ? 1 : static_cast<std::size_t>(waves) * timer_.resident);
    const double time = timer_.time_of(slice);
    made_.sampling_time += time;
    made_.share_run += static_cast<double>(volume(slice.groups)) / static_cast<double>(volume(groups_));
    return std::max(time - timer_.fixed_cost, time / 8) / waves_in(slice.groups);
  }

  /// Each pass times a long slice in every stretch of the launch. Interference only adds time, so the least
  /// in each stretch counts.
  Estimate average_wave(double affordable, double pilot) {
    const double passes = std::min(affordable, most_passes);
    const double count = std::floor(
        std::min(affordable / passes, std::clamp(affordable * pilot / passes / long_slice_time, 5.0, 16.0)));
    const double length = std::floor(affordable / passes / count);
    std::vector<double> least(static_cast<std::size_t>(count));
    std::vector<double> all;
    // The middle of each stretch comes first.
    for (const double third : {1.0, 0.0, 2.0}) {
      const std::size_t pass = all.size() / least.size();
      if (static_cast<double>(pass) == passes) break;
      if (pass == 1 && is_uneven(all)) return average_uneven_wave(affordable - count * length, mean(all));
      timer_.rest();
      for (std::size_t turn = 0; turn < least.size(); ++turn) {
        const std::size_t stretch = (turn + pass) % least.size();  // The first after a rest is slow.
        const double within = 0.4 + golden(static_cast<double>(all.size())) / 5;
        all.push_back(wave_time((static_cast<double>(stretch) + (third + within) / 3) / count, length));
        least[stretch] = pass == 0 ? all.back() : std::min(least[stretch], all.back());
      }
    }
    const bool has_hot_spots = std::ranges::max(all) > 4 * std::ranges::max(least);
    const double margin = count > 1 ? cache_error : 2;
    return {mean(has_hot_spots ? all : least), mean(least) / margin, mean(all) * margin};
  }

  /// Where groups differ, where the slices fall matters more than noise, so there are many short ones.
  Estimate average_uneven_wave(double affordable, double rough) {
    const double length =
        std::ceil(std::max(std::min(short_slice_time / rough, affordable / 16), affordable / 512));

    // A short slice lasts as long as its slowest group, whereas in the whole launch no core waits.
    const bool is_one_group = timer_.has_a_core_for_each_group && length < 4;
    const auto count =
        static_cast<std::size_t>(is_one_group ? std::min(affordable, 512.0) : affordable / length);
    const auto rows = static_cast<double>(groups_[1] * groups_[2]);
    std::vector<double> times;
    for (std::size_t i = 0; i < count; ++i) {
      const double along = (static_cast<double>(i) + 0.5) / static_cast<double>(count);
      times.push_back(
          wave_time(rows > 1 ? (std::floor(along * rows) + golden(static_cast<double>(i))) / rows : along,
                    length, is_one_group));
    }
    // Differences between neighbours give the standard error without counting a trend.
    double squares = 0;
    for (std::size_t i = 1; i < count; ++i) squares += std::pow(times[i] - times[i - 1], 2) / 2;
    const double wave = mean(times);
    const double margin = cache_error + 2 * std::sqrt(squares) / static_cast<double>(count) / wave;
    return {wave, wave / margin, wave * margin};
  }

  Extent groups_;
  const SliceTimer& timer_;
  Extrapolation made_;
};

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
  return Survey(groups, timer).run();
}

}  // namespace clgauge
