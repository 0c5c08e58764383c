#include <fmt/core.h>

#include "clgauge/catalogue/families.hpp"

namespace clgauge {
namespace {

/// A floating-point step far quicker than a multiply-add was merged with its neighbours by the compiler.
Reading chain_step(const Curves& curves, const std::string& key) {
  Reading step = table(curves, key + ".latency").best();
  const bool is_comparable =
      key.starts_with("instruction.fp32.") && curves.contains("instruction.fp32.helper.latency");
  if (is_comparable &&
      step.result.value * 5 < table(curves, "instruction.fp32.helper.latency").best().result.value) {
    inconclusive("the compiler shortened the chain");
  }
  return step;
}

/// `helper` is the operation that each step also needs, to keep its values in range.
void add_instruction(FigureSpecs& specs, const std::string& type, const std::string& op,
                     const std::string& helper) {
  const std::string probe = "instruction." + type;
  const std::string key = probe + "." + op;
  const auto latency = [=](const Curves& curves) {
    const Reading step = chain_step(curves, key);
    if (helper.empty()) return figure_of(step);
    const Estimate own =
        difference(step.result, table(curves, probe + "." + helper + ".latency").best().result);
    if (own.value <= 0) inconclusive("a step took no longer than its helper operation alone");
    return figure_of(own, step.at);
  };
  specs.push_back({key + ".latency", probe, "ns", Better::lower,
                   fmt::format("One `{}` in a dependent chain.", op), latency});
  specs.push_back({key + ".rate", probe, "GOP/s", Better::higher,
                   fmt::format("Results of `{}` from the whole device.", op), best_of(key + ".rate")});
}

Figure subnormal_cost(const Curves& curves) {
  const Reading subnormal = table(curves, "instruction.fp32.subnormal.latency").best();
  return ratio_of(subnormal, chain_step(curves, "instruction.fp32.mul"), subnormal);
}

}  // namespace

FigureSpecs instruction_figures() {
  FigureSpecs specs;
  for (const char* op : {"add", "mul", "fma"}) add_instruction(specs, "fp32", op, "");
  for (const std::string prefix : {"", "native_"}) {
    for (const char* op : {"divide", "sqrt", "rsqrt", "exp", "log", "powr", "sin", "cos", "tan"}) {
      add_instruction(specs, "fp32", prefix + op, "helper");
    }
  }
  specs.push_back({"instruction.fp32.subnormal_cost", "instruction.fp32", "x", Better::lower,
                   "How much longer a multiply takes on subnormal numbers.", subnormal_cost});
  add_instruction(specs, "int32", "add", "");
  add_instruction(specs, "int32", "mul", "");
  add_instruction(specs, "int32", "div", "add");
  return specs;
}

}  // namespace clgauge
