#pragma once

#include <cstdint>
#include <vector>

#include "clgauge/measure/trial.hpp"

namespace clgauge {

/// Times one point: calibrates the number of repeats, then gathers passes over several visits.
class Sampler {
 public:
  static constexpr std::size_t passes_for_interval = 3;

  /// Samples last about `length`, which a trial may scale, and never less than `least`.
  explicit Sampler(Nanoseconds length, Nanoseconds least = {}) : length_(length), least_(least) {}

  /// Adds a pass of `samples` samples to visit number `visit`, calibrating first if need be.
  void pass(const Trial& trial, int samples, std::size_t visit);

  /// The time of one repeat, in ns. The interval spans the best three visits, or the best three passes until
  /// there have been three visits. Throws NoFigure if time did not grow with the work.
  [[nodiscard]] Estimate estimate() const;
  /// The same for the latest pass alone.
  [[nodiscard]] double latest() const { return per_repeat(passes_.back().time); }

  /// Whether three visits agree so well that another would add nothing.
  [[nodiscard]] bool settled() const;
  [[nodiscard]] std::size_t passes() const { return passes_.size(); }
  [[nodiscard]] std::uint32_t repeats() const { return repeats_; }

 private:
  struct Pass {
    std::size_t visit;
    Nanoseconds time;
  };

  void calibrate(const Trial& trial);
  void lengthen(const Trial& trial, Nanoseconds time);
  [[nodiscard]] Nanoseconds wanted(const Trial& trial) const;
  [[nodiscard]] Nanoseconds fixed_cost() const;
  [[nodiscard]] std::uint32_t short_repeats() const;
  [[nodiscard]] double per_repeat(Nanoseconds time) const;
  [[nodiscard]] std::vector<double> best_of_each_visit() const;

  Nanoseconds length_;
  Nanoseconds least_;
  Trial::Timing timing_ = Trial::Timing::slope;
  bool settles_ = true;
  std::uint32_t repeats_ = 0;
  std::uint32_t most_repeats_ = 0;
  Nanoseconds best_single_{};
  Nanoseconds best_short_{};
  std::vector<Pass> passes_;
};

}  // namespace clgauge
