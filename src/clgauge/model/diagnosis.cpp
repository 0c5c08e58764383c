#include "clgauge/model/diagnosis.hpp"

#include <fmt/core.h>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/model/prediction.hpp"
#include "clgauge/model/roofline.hpp"
#include "clgauge/model/traffic.hpp"
#include "clgauge/profile/units.hpp"

namespace clgauge {
namespace {

constexpr double near_roof = 0.6;
constexpr double past_roof = 1.1;
constexpr double least_explained = 0.1;  // Of the measured time, for the model to name a bound.

Estimate exact(double number) { return {number, number, number}; }

/// The roof. A kernel that outruns it gets the next one up: in a cache, that of the compute units' own caches
/// taken together; in memory, the highest rate of any mix of reads and writes.
Roof fitting_roof(const Machine& machine, const KernelFacts& kernel, double time) {
  const double footprint = footprint_of(machine, kernel);
  Roof roof = roof_over(machine, kernel, footprint);
  if (roof.transfer_time <= time) return roof;
  if (roof.supply.level != "memory") return roof_over(machine, kernel, footprint / machine.units());
  Supply highest = supply_for(machine, {}, footprint).value_or(roof.supply);
  const Traffic traffic = traffic_of(machine, kernel);
  // A core is held back by the lines that it fetches, and writing one back can overlap that.
  if (machine.is_cpu() && traffic.updated > 0) highest.bandwidth *= traffic.bytes() / traffic.footprint();
  if (highest.bandwidth <= roof.supply.bandwidth) return roof;
  roof.transfer_time *= roof.supply.bandwidth / highest.bandwidth;
  roof.supply = highest;
  return roof;
}

std::string meaning_of(const std::string& bound) {
  if (bound == "compute") return "arithmetic";
  if (bound == "local") return "local memory and barriers";
  if (bound == "latency") return "waiting for scattered or dependent loads";
  if (bound == "atomic") return "atomic operations";
  if (bound == "divergence") return "lanes that idle while their neighbours take other branches";
  if (bound == "launch") return "the launch itself";
  return "moving data from " + bound;
}

/// The bound and the reason for it.
std::pair<std::string, std::string> find_bound(const Machine& machine, const KernelFacts& kernel, double time,
                                               const std::optional<Roof>& roof) {
  if (roof && roof->time() > near_roof * time) return {roof->bound(), "it runs close to that roof"};
  const double round_trip = machine.number("launch.round_trip").value_or(0);
  if (time < round_trip) return {"launch", "it takes less time than waiting for an empty kernel does"};
  std::optional<Prediction> model;
  try {
    model = predict(machine, kernel);
  } catch (const NoFigure& lack) {
    if (!roof) return {"unknown", lack.what()};
  }
  if (model && model->time.value < round_trip && time < 4 * round_trip)
    return {"launch", "its work takes less time than an empty launch"};

  if (!model) return {"unknown", "it is far under its roof, and the profile lacks the figures to say why"};
  const bool is_clear = kernel.behaviour ? model->time.value > least_explained * time
                                         : model->time.value > time / 4 && roof &&
                                               (model->bound != "compute" || roof->bound() == "compute");
  if (!is_clear) {
    return {"unknown", kernel.behaviour ? "nothing that the model counts explains its time"
                                        : "it is far under its roof, and the source could not be traced: " +
                                              kernel.why_untraced};
  }
  const std::string& bound = model->bound;
  if (bound == "launch") return {"unknown", "it takes far longer than its work or a launch explains"};
  if (!kernel.work && (bound == "compute" || bound == "memory" || bound.starts_with("cache")))
    return {"unknown",
            "without 'work' there is no roof to compare with; its source points to " + meaning_of(bound)};
  return {bound, "its largest cost is " + meaning_of(bound)};
}

void add_rates(const KernelFacts& kernel, const Estimate& time, Figures& figures) {
  const Work work = kernel.work.value_or(Work{});
  const auto lacking = [&](std::string_view what) {
    return Figure::missing(Status::skipped, kernel.work
                                                ? fmt::format("the description's 'work' has no {}", what)
                                                : "the description has no 'work'");
  };
  const char* unit = arithmetic_type(kernel).starts_with("fp") ? "GFLOP/s" : "GOP/s";
  figures["kernel.rate"] =
      work.flops > 0 ? kernel_figure(ratio(exact(work.flops), time), unit, Better::higher) : lacking("flops");
  figures["kernel.bandwidth"] = work.bytes > 0
                                    ? kernel_figure(ratio(exact(work.bytes), time), "GB/s", Better::higher)
                                    : lacking("bytes");
  figures["kernel.intensity"] = work.flops > 0 && work.bytes > 0
                                    ? kernel_figure(exact(work.flops / work.bytes), "x", Better::neither)
                                    : lacking(work.flops > 0 ? "bytes" : "flops");
}

}  // namespace

Figure kernel_figure(const Estimate& estimate, std::string unit, Better better) {
  Figure figure = figure_of(Estimate{round_to_digits(estimate.value, 4), round_to_digits(estimate.low, 4),
                                     round_to_digits(estimate.high, 4)});
  figure.unit = std::move(unit);
  figure.better = better;
  return figure;
}

Diagnosis diagnose(const Machine& machine, const KernelFacts& kernel, const Estimate& time) {
  Diagnosis made;
  made.figures["kernel.time"] = kernel_figure(time, "ns", Better::lower);
  if (const double footprint = footprint_of(machine, kernel); footprint > 0)
    made.figures["kernel.footprint"] = kernel_figure(exact(footprint), "B", Better::neither);
  add_rates(kernel, time, made.figures);
  std::optional<Roof> roof;
  try {
    roof = fitting_roof(machine, kernel, time.value);
    const bool computes = roof->bound() == "compute";
    made.roof = computes
                    ? fmt::format("compute, {:.4g} G operations a second ({})", roof->peak, roof->peak_figure)
                    : fmt::format("{}, {:.4g} GB/s (from {})", roof->supply.level, roof->supply.bandwidth,
                                  roof->supply.figure);
    Figure share = kernel_figure(ratio(exact(roof->time()), time), "x", Better::higher);
    share.at.set("roof", roof->bound());
    made.figures["kernel.roof_share"] = share;
    const Estimate room = ratio(time, exact(roof->time()));
    made.figures["kernel.headroom"] = kernel_figure(
        {std::max(1.0, room.value), std::max(1.0, room.low), std::max(1.0, room.high)}, "x", Better::lower);
    if (roof->time() > past_roof * time.value) {
      made.cautions.emplace_back(
          "the kernel beats its roof: 'work' overstates what it does, its data fits a nearer cache than its "
          "footprint suggests, or the device was busy when it was profiled");
    }
  } catch (const NoFigure& lack) {
    made.figures["kernel.roof_share"] = made.figures["kernel.headroom"] = lack.figure();
  }
  const auto [bound, explanation] = find_bound(machine, kernel, time.value, roof);
  made.figures["kernel.bound"] = {.value = bound};
  made.explanation = explanation;
  return made;
}

}  // namespace clgauge
