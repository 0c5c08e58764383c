#pragma once

#include <array>
#include <memory>

#include "clgauge/measure/inventory.hpp"
#include "clgauge/model/sampling.hpp"
#include "clgauge/workload/description.hpp"

namespace clgauge {

struct KernelTiming {
  Estimate time;           ///< On the device, in ns.
  bool restored_each_run;  ///< Its own output shortens later runs, so each run got the first contents again.
};

struct PairTiming {
  Estimate in_turn;
  Estimate together;
  bool on_sub_devices;  ///< If not, on two queues of the whole device.
  /// Whether a sub-device really has fewer compute units than the whole.
  bool split_honoured;
};

/// Runs users' kernels in a worker. A kernel that does not build, does not fit its description, crashes or
/// never ends gives InputError.
class KernelRunner {
 public:
  KernelRunner(const ListedDevice& device, Seconds timeout);

  KernelTiming time(const Description& description);
  /// The time of the kernel last timed in groups of `local` over its time as described, from alternating
  /// runs. Nothing if it cannot run so.
  std::optional<Estimate> time_ratio_in(const Extent& local);
  Extrapolation sample(const Description& description, double resident_groups);
  PairTiming time_pair(const Description& first, const Description& second,
                       const std::array<std::size_t, 2>& units);

 private:
  void load(const std::vector<const Description*>& descriptions, bool for_sampling);
  Node run(const std::string& subject, const Node& request);

  std::unique_ptr<Worker> worker_;
};

}  // namespace clgauge
