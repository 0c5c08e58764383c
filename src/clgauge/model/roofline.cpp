#include "clgauge/model/roofline.hpp"

#include <algorithm>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/model/traffic.hpp"

namespace clgauge {
namespace {

std::optional<Supply> best_of(const Machine& machine, std::initializer_list<const char*> operations) {
  std::optional<Supply> best;
  for (const char* operation : operations) {
    const std::string key = std::string("memory.global.") + operation;
    const auto rate = machine.number(key);
    if (rate && (!best || *rate > best->bandwidth)) best = Supply{"memory", *rate, key};
  }
  return best;
}

std::optional<Supply> memory_supply(const Machine& machine, const Traffic& traffic) {
  auto reading = best_of(machine, {"read", "write", "copy", "triad"});
  auto mixed = best_of(machine, {"write", "copy", "triad"});
  if (!reading || !mixed || traffic.bytes() == 0) return reading;
  // A CPU fetches each line before it writes it. A copy so moves three bytes for every two that count, and an
  // update in place has no such waste.
  const double updating = std::max(reading->bandwidth, mixed->bandwidth * (machine.is_cpu() ? 1.5 : 1));
  const double in_mixed = std::min(traffic.only_written * 3, traffic.only_written + traffic.only_read);
  const double in_reading = traffic.only_written + traffic.only_read - in_mixed;
  const double time =
      in_mixed / mixed->bandwidth + in_reading / reading->bandwidth + 2 * traffic.updated / updating;
  return Supply{"memory", traffic.bytes() / time,
                (in_reading > traffic.bytes() / 2 ? reading : mixed)->figure};
}

}  // namespace

std::optional<Supply> supply_for(const Machine& machine, const KernelFacts& kernel, double footprint) {
  constexpr double clearly_faster = 1.6;
  const std::string level = machine.level_holding(footprint);
  if (const auto rate = machine.number(level + ".read")) return Supply{level, *rate, level + ".read"};
  if (level != "memory") return std::nullopt;
  auto memory = memory_supply(machine, traffic_of(machine, kernel));
  const auto streaming = machine.number("memory.global.read");
  const auto measured = machine.along("cache.read", "footprint", footprint);
  if (!memory || !streaming || !measured || machine.caches().empty()) return memory;
  // Just past the last cache, part of the footprint still hits it.
  const Machine::Cache& last = machine.caches().back();
  if (*measured > clearly_faster * *streaming) return Supply{last.name, *measured, last.name + ".read"};
  memory->bandwidth *= std::max(1.0, *measured / *streaming);
  return memory;
}

Roof roof_over(const Machine& machine, const KernelFacts& kernel, double footprint) {
  if (!kernel.work) throw NoFigure(Status::skipped, "the description has no 'work'");
  if (kernel.work->flops == 0 && kernel.work->bytes == 0) inconclusive("the description's 'work' is nothing");
  Roof roof{.peak_figure = "compute." + arithmetic_type(kernel) + ".peak"};
  roof.peak = machine.number(roof.peak_figure).value_or(0);
  if (kernel.work->flops > 0) {
    if (roof.peak == 0) inconclusive("the profile has no value for " + roof.peak_figure);
    roof.compute_time = kernel.work->flops / roof.peak;
  }
  if (kernel.work->bytes > 0) {
    const auto supply = supply_for(machine, kernel, footprint);
    if (!supply) inconclusive("the profile has no bandwidth for " + machine.level_holding(footprint));
    roof.supply = *supply;
    roof.transfer_time = kernel.work->bytes / supply->bandwidth;
  }
  return roof;
}

}  // namespace clgauge
