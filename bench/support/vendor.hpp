#pragma once

#include <initializer_list>

#include "support/probe_kit.hpp"

namespace clgauge::bench {

/// Whether this is an AMD GPU of one of these architectures. AMD's driver names a device after its
/// architecture.
inline bool is_amd(const Limits& limits, std::initializer_list<std::string_view> architectures) {
  return limits.has("cl_amd_device_attribute_query") &&
         std::ranges::any_of(architectures,
                             [&](std::string_view name) { return limits.name.starts_with(name); });
}

/// The option that lets a kernel use functions newer than OpenCL C 1.2.
inline std::string newest_language(const Limits& limits) {
  return limits.opencl_major >= 3 ? "-cl-std=CL3.0" : limits.opencl_major == 2 ? "-cl-std=CL2.0" : "";
}

}  // namespace clgauge::bench
