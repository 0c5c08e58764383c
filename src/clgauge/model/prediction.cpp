#include "clgauge/model/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/model/item_costs.hpp"
#include "clgauge/model/roofline.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/model/traffic.hpp"

namespace clgauge {
namespace {

constexpr double model_error = 1.6;     // What compilers add or remove, unseen in the source.
constexpr double reorder_window = 128;  // Instructions that any current CPU looks ahead.
constexpr double telling_divergence = 1.5;

/// What a launch costs among others that are queued.
double launch_cost(const Machine& machine) {
  const auto rate = machine.number("launch.rate");
  return rate ? 1e9 / *rate : 0;
}

/// Straight code that walks its arrays in order, which a CPU's compiler vectorises across the items of a row.
bool is_straight(const Behaviour& behaviour) {
  const auto is_plain = [](const Access& access) {
    return access.kind != Access::Kind::atomic && !access.is_dependent &&
           access.neighbour_gap.value_or(0) <= access.bytes;
  };
  return behaviour.loop_trips == 0 && behaviour.calls.empty() &&
         std::ranges::all_of(behaviour.accesses, is_plain);
}

double divergence_on(const Machine& machine, const Behaviour& behaviour) {
  const auto level = static_cast<std::size_t>(std::log2(machine.lockstep_width()));
  return behaviour.divergence.at(std::min(level, behaviour.divergence.size() - 1));
}

/// How much slower a short kernel runs in rows of this length than in the best.
double short_row_cost(const Machine& machine, double row) {
  double best = 0;
  for (const auto& point : machine.series("occupancy.group_size", "group_size"))
    best = std::max(best, point.second.value);
  const auto rate = machine.along("occupancy.group_size", "group_size", row);
  return rate && row < machine.number("occupancy.best_group_size").value_or(0) ? best / *rate : 1;
}

class Predictor {
 public:
  Predictor(const Machine& machine, const KernelFacts& kernel)
      : machine_(machine),
        kernel_(kernel),
        shape_(shape_in_use(machine, kernel)),
        group_size_(static_cast<double>(volume(shape_))),
        footprint_(footprint_of(machine, kernel)) {
    const auto supply = supply_for(machine, kernel, footprint_);
    if (!supply) inconclusive("the profile has no bandwidth for " + machine.level_holding(footprint_));
    if (!machine.number("compute.fp32.peak")) inconclusive("the profile has no value for compute.fp32.peak");
    made_.level = supply->level;
    made_.groups = kernel.items() / group_size_;
    made_.resident = machine.resident_groups(group_size_, kernel.local_bytes);
    // Groups that do not fill the device have more of a unit each.
    made_.wave_factor =
        wave_factor(made_.groups, made_.groups < made_.resident ? machine.units() : made_.resident);
    made_.terms.launch = launch_cost(machine);
    const double bytes = std::max(kernel.work ? kernel.work->bytes : 0, traffic_of(machine, kernel).bytes());
    transfer_time_ = bytes / supply->bandwidth;
  }

  Prediction from_trace(const Behaviour& behaviour, bool vectorised) {
    const bool is_spread = vectorised || (is_straight(behaviour) && width_needed(machine_) > 1);
    const double short_rows = machine_.is_cpu() && is_straight(behaviour)
                                  ? short_row_cost(machine_, static_cast<double>(shape_[0]))
                                  : 1;
    const Terms terms = made_.terms = traced_terms(behaviour, is_spread, short_rows);
    // A compiler may vectorise more or less than assumed, and terms may add up rather than overlap.
    const Terms worst = traced_terms(behaviour, false, short_rows);
    made_.time = {terms.time(), traced_terms(behaviour, true, 1).time() / model_error,
                  (worst.launch * 2 + std::max(worst.work, worst.span) + worst.latency + worst.bandwidth +
                   worst.atomic) *
                      model_error};
    const ItemCosts item = item_costs(machine_, kernel_, behaviour, false);
    // Lines may evict one another, and a CPU's compiler may load a vector one lane at a time.
    const double gathers = machine_.is_cpu() && behaviour.loop_trips > 0 ? machine_.lockstep_width() - 1 : 0;
    made_.time.high += kernel_.items() * (4 * item.lines + gathers * (item.cached + item.local));
    if (machine_.is_cpu() && made_.time.high > 4 * made_.time.low &&
        made_.terms.limiting() == std::string("work"))
      made_.doubts.emplace_back("the time depends on how well the compiler vectorises the kernel");
    if (!kernel_.local && kernel_.dimensions > 1) {
      made_.doubts.emplace_back(
          "the runtime may choose a worse group shape than the one that `advise` proposes");
      made_.time.high *= model_error;
    }
    made_.bound = traced_bound(behaviour);
    doubt_missing_figures(behaviour);
    return made_;
  }

  Prediction from_stated_work(const Work& work) {
    const Roof roof = roof_over(machine_, kernel_, footprint_);
    const double scalar_share =
        machine_.number("compute.fp32.scalar_share").value_or(1 / width_needed(machine_));
    const double latency = machine_.latency_within(footprint_).value_or(0);
    const bool steps_are_loads = work.bytes / 4 >= work.flops;
    Terms& terms = made_.terms;
    terms.work = made_.wave_factor * roof.compute_time / std::min(1.0, scalar_share);
    terms.bandwidth = transfer_time_;
    terms.span = work.span.value_or(0) *
                 (steps_are_loads ? latency : machine_.number("instruction.fp32.fma.latency").value_or(0));
    if (steps_are_loads) terms.latency = terms.span * kernel_.items() / items_at_once(false);
    const double scattered =
        work.bytes / 4 * latency / items_at_once(false);  // If every load waits for the last.
    made_.time = {terms.time(), std::min(roof.time() + terms.launch, terms.time()) / model_error,
                  (terms.time() + 4 * terms.work + scattered) * model_error};
    const std::string term = terms.limiting();
    made_.bound = term == "bandwidth"                  ? made_.level
                  : term == "launch"                   ? term
                  : term == "work" || !steps_are_loads ? "compute"
                                                       : "latency";
    made_.doubts.push_back("only the stated work is known, because the source could not be traced: " +
                           kernel_.why_untraced);
    return made_;
  }

 private:
  /// T x P: the items whose waits overlap.
  [[nodiscard]] double items_at_once(bool is_spread) const {
    const double lanes = std::max(machine_.lockstep_width(), is_spread ? width_needed(machine_) : 1);
    return std::min(made_.groups, made_.resident) *
           (machine_.is_cpu() ? std::min(lanes, group_size_) : group_size_);
  }

  [[nodiscard]] double barrier_time(const Behaviour& behaviour) const {
    const double size = std::min(group_size_, 256.0);
    const double each = machine_.along("barrier", "group_size", size).value_or(0) *
                        (machine_.is_cpu() ? group_size_ / size : 1);
    return behaviour.barriers * each * std::ceil(made_.groups / made_.resident);
  }

  [[nodiscard]] Terms traced_terms(const Behaviour& behaviour, bool is_spread, double short_rows) const {
    const ItemCosts item = item_costs(machine_, kernel_, behaviour, is_spread);
    const double items = kernel_.items();
    const double lockstep = machine_.lockstep_width();
    const double row = machine_.is_cpu() ? static_cast<double>(shape_[0]) : group_size_;
    const bool is_scalar = elements_in(behaviour.floating) < 2 * behaviour.floating[0] + 1;
    const double idle_lanes =
        is_scalar || !machine_.is_cpu() ? std::ceil(row / lockstep) * lockstep / row : 1;
    const double divergence = divergence_on(machine_, behaviour);

    // The units of a core work side by side, but share its issue slots.
    const double parts = item.floating + item.integer + item.cached + item.local;
    const double issue =
        (parts + std::max({item.floating, item.integer, item.cached + item.local})) / 2 + item.calls;
    // A core moves on to the next item at each barrier, and looks ahead into it.
    const double instructions =
        (elements_in(behaviour.floating) + elements_in(behaviour.integer) + 1) / (behaviour.barriers + 1);
    const double overlap = machine_.is_cpu() ? std::max(1.0, reorder_window / instructions) : 1;
    const double at_once =
        items_at_once(is_spread) / (machine_.is_cpu() && !is_scalar ? std::min(lockstep, group_size_) : 1);
    // The traced chains are those of the slowest of 32 neighbours.
    const double rounds = std::max(1.0, items / at_once / overlap * divergence / behaviour.divergence.back());
    const double chain = arithmetic_chain_time(machine_, behaviour);
    const double loads = load_chain_time(machine_, behaviour);
    const double waves = made_.wave_factor;

    Terms terms{.launch = made_.terms.launch};
    terms.work = std::max(waves * items * (issue * divergence * idle_lanes * short_rows + item.lines),
                          rounds * chain) +
                 barrier_time(behaviour);
    terms.span = chain + loads;
    terms.latency = std::max(items * item.random, behaviour.chain.loads > 2 ? rounds * loads : 0);
    terms.bandwidth =
        std::max(transfer_time_ * (kernel_.dimensions > 1 ? short_rows : 1), items * item.strided);
    terms.atomic = items * item.atomic;
    return terms;
  }

  /// The work term has many causes. Scalar code slows them alike, so the one with the lowest roof is named.
  [[nodiscard]] std::string traced_bound(const Behaviour& behaviour) const {
    std::string term = made_.terms.limiting();
    if (term == "bandwidth") return made_.level;
    if (term == "launch" || term == "atomic" || term == "latency") return term;
    if (load_chain_time(machine_, behaviour) > arithmetic_chain_time(machine_, behaviour) &&
        behaviour.chain.loads > 2)
      return "latency";
    const ItemCosts best = item_costs(machine_, kernel_, behaviour, true);
    const double items = kernel_.items();
    const double barriers = barrier_time(behaviour);
    if (barriers > made_.terms.work / 2) return "local";

    // Index arithmetic comes with every access, so it does not speak against one.
    const double arithmetic =
        (std::max(best.floating, best.integer / 2) + best.calls) * divergence_on(machine_, behaviour);
    const std::vector<std::pair<double, std::string>> roofs{{items * arithmetic, "compute"},
                                                            {items * best.local, "local"},
                                                            {transfer_time_, made_.level},
                                                            {items * best.lines, made_.level},
                                                            {items * best.cached, machine_.level_holding(1)}};
    std::string lowest = std::ranges::max(roofs, {}, [](const auto& roof) { return roof.first; }).second;
    return lowest == "compute" && divergence_on(machine_, behaviour) >= telling_divergence ? "divergence"
                                                                                           : lowest;
  }

  void doubt_missing_figures(const Behaviour& behaviour) {
    const auto uses = [&](auto predicate) { return std::ranges::any_of(behaviour.accesses, predicate); };
    const std::vector<std::pair<bool, std::string>> needs{
        {true, "compute.fp32.best_width"},
        {behaviour.barriers > 0, "barrier.cost"},
        {!behaviour.calls.empty(), "instruction.fp32.sqrt.rate"},
        {behaviour.divergence.back() > telling_divergence, "branch.lockstep_width"},
        {uses([](const Access& access) { return access.kind == Access::Kind::atomic; }),
         "atomic.global.contended"},
        {uses([&](const Access& access) { return pattern_of(machine_, access) != Pattern::streamed; }),
         "memory.global.latency"}};
    for (const auto& [is_needed, key] : needs) {
      if (!is_needed || machine_.number(key)) continue;
      made_.doubts.push_back("the profile has no value for " + key);
      made_.time.high *= key.starts_with("atomic") || key.starts_with("memory") ? 64 : 4;
    }
  }

  const Machine& machine_;
  const KernelFacts& kernel_;
  Extent shape_;
  double group_size_;
  double footprint_;
  double transfer_time_ = 0;
  Prediction made_{};
};

}  // namespace

std::vector<std::pair<const char*, double>> Terms::named() const {
  return {{"work", work},           {"latency", latency}, {"span", span},
          {"bandwidth", bandwidth}, {"atomic", atomic},   {"launch", launch}};
}

const char* Terms::limiting() const {
  return std::ranges::max(named(), {}, [](const auto& term) { return term.second; }).first;
}

double Terms::time() const { return std::max({work, span, latency, bandwidth, atomic}) + launch; }

double wave_factor(double groups, double resident) {
  return std::ceil(groups / resident) * resident / groups;
}

Prediction predict(const Machine& machine, const KernelFacts& kernel, bool vectorised) {
  if (const auto reason = reason_it_cannot_run(machine, kernel)) throw NoFigure(Status::unsupported, *reason);
  if (!kernel.behaviour && !kernel.work)
    inconclusive("the description has no 'work', and the source could not be traced: " + kernel.why_untraced);
  Predictor predictor(machine, kernel);
  Prediction made = kernel.behaviour ? predictor.from_trace(*kernel.behaviour, vectorised)
                                     : predictor.from_stated_work(kernel.work.value_or(Work{}));
  if (made.terms.launch == 0) {
    constexpr double slow_launch = 1e5;
    made.doubts.emplace_back("the launch is left out, because the profile has no value for launch.rate");
    made.time.high += slow_launch;
  }
  return made;
}

}  // namespace clgauge
