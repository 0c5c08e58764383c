#include "clgauge/advise/kernel_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "clgauge/advise/rules.hpp"
#include "clgauge/catalogue/readings.hpp"
#include "clgauge/model/item_costs.hpp"
#include "clgauge/model/prediction.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/model/traffic.hpp"
#include "clgauge/profile/units.hpp"

namespace clgauge {
namespace {

class Adviser {
 public:
  Adviser(const Machine& machine, const KernelFacts& kernel)
      : machine_(machine), kernel_(kernel), now_(predict(machine, kernel)), list_(machine) {}

  std::vector<Advice> all() {
    launch();
    reuse();
    if (kernel_.behaviour) {
      arithmetic();
      accesses();
    }
    return list_.ranked();
  }

 private:
  void add(std::string topic, std::string action, double time, std::vector<std::string> figures) {
    const double gain = now_.time.value / time;
    // The model is good to about a factor of two, which applies to the part gained.
    list_.add(std::move(topic), std::move(action), Estimate{gain, 1 + (gain - 1) / 2, 1 + (gain - 1) * 2},
              "the kernel as it stands", std::move(figures));
  }

  double time_with(const std::function<void(Behaviour&)>& change) const {
    KernelFacts changed = kernel_;
    if (changed.behaviour) change(*changed.behaviour);
    return predict(machine_, changed).time.value;
  }

  double time_with_accesses(const std::function<void(Access&)>& change) const {
    return time_with([&](Behaviour& behaviour) { std::ranges::for_each(behaviour.accesses, change); });
  }

  void launch() {
    KernelFacts reshaped = kernel_;
    reshaped.local = propose_shape(machine_, kernel_);
    add("group_size",
        fmt::format("Launch it in groups of {}.", shape_text(*reshaped.local, kernel_.dimensions)),
        predict(machine_, reshaped).time.value,
        {"occupancy.best_group_size", "occupancy.resident_groups", "branch.lockstep_width"});
    if (now_.groups < now_.resident && now_.bound != "launch") {
      add("fill_device",
          fmt::format("Split the work into at least {:g} groups; it has {:g}.", now_.resident, now_.groups),
          std::max(now_.time.value * now_.groups / now_.resident, now_.terms.bandwidth + now_.terms.launch),
          {"occupancy.resident_groups", "occupancy.items_to_saturate"});
    }
    const auto trip = machine_.number("launch.round_trip");
    const auto rate = machine_.number("launch.rate");
    if (trip && rate && now_.time.value < *trip) {
      const double running = now_.time.value - now_.terms.launch;
      const double gain = (*trip + running) / (1e9 / *rate + running);
      list_.add("batch_launches", "Merge it into another kernel, or queue many launches before waiting.",
                Estimate{gain, 1 + (gain - 1) / 2, gain}, "waiting for each launch",
                {"launch.round_trip", "launch.rate"});
    }
  }

  void reuse() {
    if (now_.bound != "memory" || machine_.caches().empty()) return;
    const Machine::Cache& last = machine_.caches().back();
    KernelFacts blocked = kernel_;
    blocked.footprint = machine_.number(last.name + ".usable").value_or(last.capacity) / 2;
    if (!machine_.number(last.name + ".read")) return;
    add("tile_size",
        fmt::format(
            "Move fewer bytes. If other kernels or sweeps use the same data, run them all on blocks of {} "
            "in turn.",
            format_bytes(blocked.footprint)),
        predict(machine_, blocked).time.value,
        {last.name + ".usable", last.name + ".read", "memory.global.read"});
  }

  void arithmetic() {
    if (width_needed(machine_) > 1) {
      add("vector_width",
          fmt::format("Let each work-item handle {0:g} elements at once, as float{0:g}.",
                      width_needed(machine_)),
          predict(machine_, kernel_, true).time.value,
          {"compute.fp32.best_width", "compute.fp32.scalar_share"});
    }
    const double chains = std::max(2.0, machine_.number("compute.fp32.chains_to_saturate").value_or(2));
    add("chains", fmt::format("Interleave {:g} independent chains of arithmetic in each work-item.", chains),
        time_with([&](Behaviour& behaviour) {
          behaviour.chain = {behaviour.chain.operations / chains, behaviour.chain.calls / chains,
                             behaviour.chain.loads};
        }),
        {"compute.fp32.chains_to_saturate", "instruction.fp32.fma.latency"});
    add("divergence",
        fmt::format("Order the work so that runs of {:g} work-items branch and loop alike.",
                    machine_.lockstep_width()),
        time_with([](Behaviour& behaviour) { behaviour.divergence.fill(1); }),
        {"branch.lockstep_width", "branch.divergence_cost"});
    add("precision", "Compute in float; a literal without the suffix f is a double too.",
        time_with([](Behaviour& behaviour) { behaviour.double_share = 0; }),
        {"compute.fp32.peak", "compute.fp64.peak"});
    std::vector<std::string> figures;
    const double native = time_with([&](Behaviour& behaviour) {
      for (const auto& [name, elements] : std::exchange(behaviour.calls, {})) {
        const std::string faster = "fp32.native_" + name.substr(name.find('.') + 1);
        const bool exists = name.starts_with("fp32") && machine_.number("instruction." + faster + ".rate");
        behaviour.calls[exists ? faster : name] += elements;
        if (exists)
          figures.insert(figures.end(), {"instruction." + faster + ".rate", "instruction." + name + ".rate"});
      }
    });
    add("native_functions", "Use the native_ functions, where their accuracy is enough.", native, figures);
  }

  void accesses() {
    const auto put_in_order = [](Access& access) {
      access.neighbour_gap = access.bytes;
      if (access.step_gap) access.step_gap = access.bytes;
      access.is_regular = true;
    };
    add("access_order",
        machine_.is_cpu()
            ? "Change the layout, or work in tiles, so that each work-item walks its arrays in order."
            : "Change the layout, or work in tiles, so that neighbouring work-items touch neighbouring "
              "words.",
        time_with_accesses([&](Access& access) {
          if (!access.is_local && access.is_regular && pattern_of(machine_, access) != Pattern::streamed)
            put_in_order(access);
        }),
        {"memory.global.stride_cost", "cache.line_size"});
    add("random_access",
        "Order the data or the indices so that loads which follow one another lie close together.",
        time_with_accesses([&](Access& access) {
          if (!access.is_local && !access.is_regular && access.kind != Access::Kind::atomic)
            put_in_order(access);
        }),
        {"memory.global.random_cost", "memory.global.latency"});
    add("chains", "Follow several chains of loads at once in each work-item.",
        time_with([](Behaviour& behaviour) { behaviour.chain.loads /= 8; }),
        {"memory.global.loads_in_flight", "memory.global.latency"});
    add("bank_padding", "Pad the rows of its local arrays to an odd number of words.",
        time_with_accesses([&](Access& access) {
          if (access.is_local && access.neighbour_gap > access.bytes && machine_.number("local.banks"))
            put_in_order(access);
        }),
        {"local.banks", "local.conflict_cost"});
    add("atomics", "Gather its atomic updates in local memory, and add them to global memory once a group.",
        time_with_accesses(
            [](Access& access) { access.is_local = access.is_local || access.kind == Access::Kind::atomic; }),
        {"atomic.local.contended", "atomic.global.contended"});
    add("barriers", "Do more between barriers: let each work-item combine several elements by itself first.",
        time_with([](Behaviour& behaviour) { behaviour.barriers /= 8; }), {"barrier.cost", "local.speedup"});
  }

  const Machine& machine_;
  const KernelFacts& kernel_;
  Prediction now_;
  AdviceList list_;
};

}  // namespace

std::vector<Advice> advise(const Machine& machine, const KernelFacts& kernel) {
  try {
    return Adviser(machine, kernel).all();
  } catch (const NoFigure&) {
    return {};
  }
}

}  // namespace clgauge
