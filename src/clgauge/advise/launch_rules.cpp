#include <fmt/core.h>

#include <algorithm>

#include "clgauge/advise/rules.hpp"
#include "clgauge/profile/units.hpp"

namespace clgauge {
namespace {

/// The best rate on a curve over its first.
std::optional<Estimate> climb(const Machine::Series& rates) {
  if (rates.empty()) return std::nullopt;
  return ratio(std::ranges::max(rates, {}, [](const auto& point) { return point.second.value; }).second,
               rates.front().second);
}

void groups(const Machine& machine, AdviceList& list) {
  const Machine::Series sizes = machine.series("occupancy.group_size", "group_size");
  if (const auto size = machine.number("occupancy.best_group_size"); size && !sizes.empty()) {
    list.add(
        "group_size",
        machine.is_cpu()
            ? fmt::format("Use groups of at least {:g} work-items, shaped as long rows along dimension 0.",
                          *size)
            : fmt::format(
                  "Use groups of at least {:g} work-items, a multiple of {:g} wide along dimension 0.", *size,
                  machine.lockstep_width()),
        climb(sizes), fmt::format("groups of {:g}", sizes.front().first),
        {"occupancy.best_group_size", "branch.lockstep_width"});
  }
  if (const auto items = machine.number("occupancy.items_to_saturate")) {
    list.add("fill_device",
             fmt::format("Launch at least {:.0f} work-items, in a multiple of {:g} groups.", *items,
                         machine.units()),
             climb(machine.series("occupancy.saturation", "groups")), "one small group",
             {"occupancy.items_to_saturate", "occupancy.compute_units", "occupancy.resident_groups"});
  }
}

void launches(const Machine& machine, AdviceList& list) {
  const auto trip = machine.estimate("launch.round_trip");
  const auto rate = machine.estimate("launch.rate");
  if (!trip || !rate) return;
  list.add(
      "batch_launches",
      fmt::format("Queue short kernels without waiting between them. A kernel that you wait for should run "
                  "for {:.0f} us or more, which keeps the launch to a tenth.",
                  trip->value * 9 / 1e3),
      ratio(*trip, ratio({1e9, 1e9, 1e9}, *rate)), "waiting for each empty kernel",
      {"launch.round_trip", "launch.rate"});
}

void transfers(const Machine& machine, AdviceList& list) {
  const auto size = machine.number("transfer.half_rate_size");
  const auto latency = machine.estimate("transfer.latency");
  const auto rate = machine.estimate("transfer.to_device.pageable");
  if (size && latency && rate) {
    constexpr double page = 4 * KiB;
    const Estimate small = ratio({page, page, page}, *latency);
    list.add("transfer_size",
             fmt::format("Join small transfers into ones of {} or more.", format_bytes(9 * *size)),
             scaled(ratio(*rate, small), 0.9), "writes of 4 KiB",
             {"transfer.half_rate_size", "transfer.latency"});
  }
  const auto zero_copy = machine.profile().figures.find("transfer.zero_copy");
  const auto written = machine.estimate("memory.global.write");
  if (zero_copy != machine.profile().figures.end() && zero_copy->second.value == Node(true) && written &&
      rate) {
    // The host writes its data once either way; only the copy is saved.
    const Estimate copy = ratio(*written, *rate);
    list.add("host_memory", "Map buffers and fill them in place: mapping copies nothing.",
             Estimate{1 + copy.value, 1 + copy.low, 1 + copy.high}, "filling an array and writing it",
             {"transfer.zero_copy", "transfer.to_device.pageable", "memory.global.write"});
  } else {
    list.add_ratio("host_memory",
                   "Transfer from pinned memory: a mapped buffer made with CL_MEM_ALLOC_HOST_PTR.",
                   "transfer.to_device.pinned", "transfer.to_device.pageable", "ordinary host memory");
  }
  list.add_cost("overlap", "Put transfers on a second queue, so that they overlap kernels.",
                "transfer.overlap", "running them in turn");
}

}  // namespace

void advise_on_launches(const Machine& machine, AdviceList& list) {
  groups(machine, list);
  launches(machine, list);
  transfers(machine, list);
}

}  // namespace clgauge
