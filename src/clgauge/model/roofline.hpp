#pragma once

#include "clgauge/model/kernel.hpp"
#include "clgauge/model/machine.hpp"

namespace clgauge {

/// The sloping part of a roofline.
struct Supply {
  std::string level;  ///< "cache.2" or "memory".
  double bandwidth;   ///< GB/s
  std::string figure;
};

/// The bandwidth of the nearest level that holds `footprint`. In memory it follows the kernel's mix of reads
/// and writes. Nothing if the profile lacks the figures.
std::optional<Supply> supply_for(const Machine& machine, const KernelFacts& kernel, double footprint);

/// The least time that a kernel's stated work can take, in ns.
struct Roof {
  double compute_time = 0;
  double transfer_time = 0;
  Supply supply{};
  double peak = 0;
  std::string peak_figure{};

  [[nodiscard]] double time() const { return compute_time > transfer_time ? compute_time : transfer_time; }
  /// "compute", or the level.
  [[nodiscard]] std::string bound() const { return compute_time > transfer_time ? "compute" : supply.level; }
};

/// Throws NoFigure, saying what is lacking.
Roof roof_over(const Machine& machine, const KernelFacts& kernel, double footprint);

}  // namespace clgauge
