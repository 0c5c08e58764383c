#pragma once

#include "clgauge/model/kernel.hpp"
#include "clgauge/model/machine.hpp"

namespace clgauge {

std::size_t largest_divisor(std::size_t number, std::size_t at_most);

/// The work-group shape that should suit the kernel best. It divides the launch and keeps within the device's
/// limits. A kernel that relies on its shape keeps it.
Extent propose_shape(const Machine& machine, const KernelFacts& kernel);

/// The kernel's own shape, or the proposed one in place of the runtime's unknown choice.
Extent shape_in_use(const Machine& machine, const KernelFacts& kernel);

/// "16 x 16"
std::string shape_text(const Extent& shape, std::size_t dimensions);

/// Why the device cannot run the kernel, by the limits that its driver reports.
std::optional<std::string> reason_it_cannot_run(const Machine& machine, const KernelFacts& kernel);

}  // namespace clgauge
