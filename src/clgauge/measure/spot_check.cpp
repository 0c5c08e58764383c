#include "clgauge/measure/spot_check.hpp"

#include <algorithm>

#include "clgauge/catalogue/catalogue.hpp"
#include "clgauge/measure/probe.hpp"

namespace clgauge {
namespace {

constexpr double margin = 1.35;  // Past the interval by this much, noise no longer explains it.
constexpr std::size_t samples_per_round = 8;
constexpr int most_rounds = 12;  // Enough to outlast a burst of interference.

/// The probe's first guess, with whatever parameters of the figure this release still knows.
Point point_of(const Figure& figure, const Probe& probe, const Limits& limits) {
  Point point = probe.start(limits);
  for (const Axis& axis : probe.axes) {
    try {
      if (const Node* value = figure.at.find(axis.name)) point.set(axis.name, axis.parse(value->text()));
    } catch (const InputError&) {
      continue;
    }
  }
  return point;
}

Spot measure_again(Worker& worker, const std::string& key, const Figure& then, const Limits& limits) {
  const FigureSpec& spec = *find_spec(key);
  const Probe& probe = probe_named(spec.probe);
  const Node request = Node::map(
      {{"do", "sample"}, {"probe", probe.name}, {"point", point_of(then, probe, limits).settings()}});
  Spot spot{key, {}, false};
  std::vector<double> times;
  for (int round = 0; round < most_rounds && !spot.agrees; ++round) {
    for (std::size_t sample = 0; sample < samples_per_round; ++sample) {
      const Node reply = worker.ask(request);
      if (reply.find("status") != nullptr) return {key, Figure::from_node(reply), false};
      times.push_back(reply.at("nanoseconds").number() / reply.at("work").number());
    }
    const Estimate now =
        (spec.better == Better::higher ? metric::bandwidth : metric::time).from_time(least_of(times));
    spot = {key, finished(figure_of(now), spec),
            now.value * margin >= then.low && now.value <= then.high * margin};
  }
  return spot;
}

}  // namespace

std::vector<Spot> spot_check(const Profile& profile, const ListedDevice& device, Seconds timeout) {
  const Limits limits = Limits::of(device.description, std::nullopt, false);
  std::vector<Spot> spots;
  std::unique_ptr<Worker> worker;
  for (const char* key : {"compute.fp32.peak", "compute.fp64.peak", "compute.int32.peak",
                          "memory.global.read", "cache.1.latency"}) {
    if (!profile.number(key)) continue;
    if (!worker) worker = start_worker(device, {.timeout = timeout});
    try {
      spots.push_back(measure_again(*worker, key, profile.figures.at(key), limits));
    } catch (const WorkerFailure& failure) {
      spots.push_back({key, Figure::missing(Status::failed, failure.what()), false});
      worker.reset();
    }
  }
  return spots;
}

}  // namespace clgauge
