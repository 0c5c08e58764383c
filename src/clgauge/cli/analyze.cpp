#include <fmt/core.h>

#include "clgauge/advise/kernel_advice.hpp"
#include "clgauge/cli/kernel_common.hpp"
#include "clgauge/model/diagnosis.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge::cli {
namespace {

constexpr double worth_an_experiment = 0.8;  // Under this share of the roof.

/// Tests the proposed shape by running it, and puts the outcome in place of the model's guess.
void try_shape(KernelRunner& runner, const Machine& machine, const KernelFacts& kernel, Diagnosis& diagnosis,
               std::vector<Advice>& advice) {
  const Extent proposed = propose_shape(machine, kernel);
  const Figure& share = diagnosis.figures.at("kernel.roof_share");
  if (proposed == kernel.local || diagnosis.figures.at("kernel.bound").value == Node("launch") ||
      (share.is_number() && share.value.number() > worth_an_experiment))
    return;
  const auto slowdown = runner.time_ratio_in(proposed);
  if (!slowdown) return;
  const Estimate gain = ratio({1, 1, 1}, *slowdown);
  Figure figure = kernel_figure(gain, "x", Better::neither);
  figure.at.set("local", shape_text(proposed, kernel.dimensions));
  diagnosis.figures["kernel.shape_gain"] = figure;
  std::erase_if(advice, [](const Advice& item) { return item.topic == "group_size"; });
}

std::string as_text(const KernelFacts& kernel, const Diagnosis& diagnosis) {
  const Figures& figures = diagnosis.figures;
  TextRows rows{{"Time", with_interval(figures.at("kernel.time"))},
                {"Bound", figures.at("kernel.bound").value.text() + ": " + diagnosis.explanation}};
  if (!diagnosis.roof.empty()) rows.push_back({"Roof", diagnosis.roof});
  for (const auto& [title, key] : {std::pair{"Share of roof", "kernel.roof_share"},
                                   {"Headroom", "kernel.headroom"},
                                   {"Arithmetic", "kernel.rate"},
                                   {"Bandwidth", "kernel.bandwidth"},
                                   {"Operations a byte", "kernel.intensity"},
                                   {"Footprint", "kernel.footprint"}}) {
    if (figures.contains(key)) rows.push_back({title, with_interval(figures.at(key))});
  }
  if (const auto gain = figures.find("kernel.shape_gain"); gain != figures.end()) {
    rows.push_back(
        {"Experiment", fmt::format("in groups of {} its speed is {}", gain->second.at.at("local").text(),
                                   with_interval(gain->second))});
  }
  return fmt::format("{}: {} work-items in groups of {}\n{}", kernel.name,
                     shape_text(kernel.global, kernel.dimensions),
                     kernel.local ? shape_text(*kernel.local, kernel.dimensions) : "the runtime's choice",
                     align_columns(rows, 2));
}

Exit analyze(const Arguments& arguments) {
  const Profile profile = load_profile(arguments.operands[0]);
  const Description description = Description::load(arguments.operands[1], arguments.all("size"));
  KernelRunner runner = runner_for(profile, arguments.operands[0], arguments);
  const KernelFacts kernel = facts_of(description);
  require_runnable(profile, description, kernel);
  const KernelTiming timing = runner.time(description);
  if (timing.restored_each_run)
    warn("the kernel does less on its own output, so its buffers were filled again before every run");

  const Machine machine(profile);
  Diagnosis diagnosis = diagnose(machine, kernel, timing.time);
  for (const std::string& caution : diagnosis.cautions) warn(caution);
  std::vector<Advice> advice = advise(machine, kernel);
  try_shape(runner, machine, kernel, diagnosis, advice);
  if (arguments.has("json")) {
    print_json(Node::map({{"kernel", kernel.name},
                          {"device", profile.device},
                          {"figures", clgauge::to_node(diagnosis.figures)},
                          {"explanation", diagnosis.explanation},
                          {"advice", to_node(advice, profile)}}));
  } else {
    fmt::print("{}{}{}", as_text(kernel, diagnosis), advice.empty() ? "" : "\nWhat should help\n",
               advice_text(advice, profile));
  }
  return Exit::done;
}

const RegisterCommand registration{{Topic::kernels,
                                    "analyze",
                                    "Run a kernel, place it under the roofline and name what bounds it",
                                    {{"PROFILE", "", "a profile of the device at hand"},
                                     kernel_operand(),
                                     size_option(),
                                     profiled_device_option(),
                                     timeout_option()},
                                    analyze}};

}  // namespace
}  // namespace clgauge::cli
