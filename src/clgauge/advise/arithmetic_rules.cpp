#include <fmt/core.h>

#include <algorithm>

#include "clgauge/advise/rules.hpp"
#include "clgauge/catalogue/readings.hpp"
#include "clgauge/model/item_costs.hpp"
#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

std::optional<Estimate> best_over_first(const Machine::Series& rates) {
  if (rates.empty() || rates.front().first != 1) return std::nullopt;
  const auto best = std::ranges::max(rates, {}, [](const auto& point) { return point.second.value; });
  return ratio(best.second, rates.front().second);
}

void vectors_and_chains(const Machine& machine, AdviceList& list) {
  const auto width = machine.number("compute.fp32.best_width");
  const Machine::Series widths = machine.series("compute.shape.width", "width");
  if (width && width_needed(machine) > 1) {
    auto gain = best_over_first(widths);
    if (const auto share = machine.estimate("compute.fp32.scalar_share"); !gain && share)
      gain = ratio({1, 1, 1}, *share);
    list.add("vector_width",
             fmt::format("Write arithmetic on float{:g}: the compiler does not spread the loops of scalar "
                         "work-items over vector lanes.",
                         *width),
             gain, "scalar code", {"compute.fp32.best_width", "compute.fp32.scalar_share"});
  } else if (width && widths.size() > 1 && widths[0].first == 1) {
    list.add("vector_width",
             "Keep arithmetic scalar: the compiler spreads work-items over vector lanes, and short vectors "
             "stop it.",
             ratio(widths[0].second, widths[1].second), fmt::format("float{:g}", widths[1].first),
             {"compute.fp32.best_width", "compute.fp32.scalar_share"});
  }
  if (const auto chains = machine.number("compute.fp32.chains_to_saturate"); chains && *chains > 1) {
    list.add("chains", fmt::format("Give each work-item {:g} independent accumulators.", *chains),
             best_over_first(machine.series("compute.shape.chains", "chains")), "one dependent chain",
             {"compute.fp32.chains_to_saturate", "instruction.fp32.fma.latency"});
  }
}

/// Compares the ways to write a multiply-add where the search tried them on the same kernel.
void multiply_add_form(const Machine& machine, AdviceList& list) {
  const std::string curve = "compute.fp32.peak.search";
  if (machine.series(curve, "width").empty()) return;
  const std::vector<Reading> rows = table(machine.profile().curves, curve).rows();
  const auto shape = [](Reading row) {
    row.at.erase("form");
    return row.at;
  };
  std::vector<Reading> forms;
  std::ranges::copy_if(rows, std::back_inserter(forms), [&](const Reading& row) {
    return row.at.find("form") != nullptr && shape(row) == shape(rows.front());
  });
  if (forms.size() < 2) return;
  const auto [worst, best] =
      std::ranges::minmax(forms, {}, [](const Reading& row) { return row.result.value; });
  const auto spelling = [](const Reading& row) {
    const Node& form = row.at.at("form");
    return std::string(form == Node("fma")   ? "fma(a, b, c)"
                       : form == Node("mad") ? "mad(a, b, c)"
                                             : "a * b + c");
  };
  // A search only glances at each form, so a small difference means nothing.
  if (best.result.value < 1.5 * worst.result.value) return;
  list.add("multiply_add", fmt::format("Write multiply-adds as {}.", spelling(best)),
           ratio(best.result, worst.result), spelling(worst), {"compute.fp32.peak"});
}

void native_functions(const Machine& machine, AdviceList& list) {
  std::vector<std::string> names;
  std::vector<std::string> figures;
  std::optional<Estimate> best;
  std::string slowest;
  for (const std::string name : {"sin", "cos", "tan", "exp", "log", "powr", "sqrt", "rsqrt", "divide"}) {
    const std::string exact_key = fmt::format("instruction.fp32.{}.rate", name);
    const std::string native_key = fmt::format("instruction.fp32.native_{}.rate", name);
    const auto exact = machine.estimate(exact_key);
    const auto native = machine.estimate(native_key);
    if (!exact || !native || ratio(*native, *exact).low < 1.3) continue;
    const Estimate gain = ratio(*native, *exact);
    names.push_back(fmt::format("native_{} ({:.1f}x)", name, gain.value));
    if (best && gain.value <= best->value) continue;
    best = gain;
    slowest = name;
    figures = {native_key, exact_key};
  }
  list.add("native_functions", fmt::format("Where accuracy allows, use {}.", join(names, ", ")), best,
           "the exact " + slowest, figures);
}

void precision(AdviceList& list) {
  list.add_ratio("precision", "Use float wherever double is not needed.", "compute.fp32.peak",
                 "compute.fp64.peak", "double");
  list.add_ratio("half_precision", "Compute in half where 11 bits are enough.", "compute.fp16.peak",
                 "compute.fp32.peak", "float");
  list.add_ratio("half_precision", "Use half only for storage, and compute in float.", "compute.fp32.peak",
                 "compute.fp16.peak", "arithmetic on half");
  list.add_ratio("integer_width", "Keep indices and counters in 32 bits.", "compute.int32.peak",
                 "compute.int64.peak", "64-bit multiply-adds");
  list.add_ratio("matrix_units", "Put matrix products of half on the matrix units.", "compute.fp16.matrix",
                 "compute.fp32.peak", "float multiply-adds");
  list.add_cost("subnormals", "Keep values away from subnormal numbers, or build with -cl-denorms-are-zero.",
                "instruction.fp32.subnormal_cost", "arithmetic on subnormals");
}

}  // namespace

void advise_on_arithmetic(const Machine& machine, AdviceList& list) {
  vectors_and_chains(machine, list);
  multiply_add_form(machine, list);
  native_functions(machine, list);
  precision(list);
  if (const auto width = machine.number("branch.lockstep_width"); width && *width > 1) {
    list.add_cost("divergence",
                  fmt::format("Let each run of {:g} neighbouring work-items take the same branches.", *width),
                  "branch.divergence_cost", "neighbours on four paths", {"branch.lockstep_width"});
  }
}

}  // namespace clgauge
