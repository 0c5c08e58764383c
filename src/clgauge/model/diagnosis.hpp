#pragma once

#include "clgauge/model/kernel.hpp"
#include "clgauge/model/machine.hpp"

namespace clgauge {

/// A timed kernel's place under the roofline.
struct Diagnosis {
  /// `kernel.time`, `.bound`, `.roof_share`, `.headroom`, `.intensity`, `.rate`, `.bandwidth` and
  /// `.footprint`.
  Figures figures;
  std::string roof;         ///< In words; empty if there is none.
  std::string explanation;  ///< Why that bound.
  std::vector<std::string> cautions;
};

/// `time` is in ns.
Diagnosis diagnose(const Machine& machine, const KernelFacts& kernel, const Estimate& time);

/// `estimate` to four digits.
Figure kernel_figure(const Estimate& estimate, std::string unit, Better better);

}  // namespace clgauge
