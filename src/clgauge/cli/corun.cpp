#include "clgauge/model/corun.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/cli/kernel_common.hpp"
#include "clgauge/model/diagnosis.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge::cli {
namespace {

constexpr std::size_t most_kernels = 64;

Figure time_figure(const Estimate& time) { return kernel_figure(time, "ns", Better::lower); }

Figures pair_figures(const Pairing& pair, const std::optional<PairTiming>& measured) {
  Figures figures{
      {"corun.predicted.in_turn", time_figure(pair.in_turn)},
      {"corun.predicted.together", time_figure(pair.together)},
      {"corun.predicted.gain", kernel_figure({pair.gain(), pair.gain(), pair.gain()}, "x", Better::higher)}};
  if (!measured) return figures;
  figures.insert({{"corun.measured.in_turn", time_figure(measured->in_turn)},
                  {"corun.measured.together", time_figure(measured->together)},
                  {"corun.measured.gain",
                   kernel_figure(ratio(measured->in_turn, measured->together), "x", Better::higher)},
                  {"corun.on_sub_devices", {.value = measured->on_sub_devices}},
                  {"corun.split_honoured", {.value = measured->split_honoured}}});
  return figures;
}

std::string pair_text(const Pairing& pair, const std::vector<Description>& kernels,
                      const std::optional<PairTiming>& measured) {
  const Figures figures = pair_figures(pair, measured);
  TextRows rows{{"", "In turn", "Together", "Gain"}};
  for (const std::string source : {"predicted", "measured"}) {
    const std::string prefix = "corun." + source;
    if (!figures.contains(prefix + ".gain")) continue;
    rows.push_back({source, value_text(figures.at(prefix + ".in_turn")),
                    value_text(figures.at(prefix + ".together")),
                    with_interval(figures.at(prefix + ".gain"))});
  }
  const char* split =
      !measured                  ? ""
      : measured->split_honoured ? "  The runtime honoured the split.\n"
      : measured->on_sub_devices
          ? "  The runtime did not honour the split: a sub-device used more units than it was given.\n"
          : "  The device cannot be split, so the two shared it on two queues.\n";
  return fmt::format(
      "\n{} {} on {} and {} on {} of the compute units.\n{}{}",
      pair.is_worthwhile() ? "Run together:" : "No gain, so run them in turn. The best split is",
      kernels[pair.kernels[0]].kernel, pair.units[0], kernels[pair.kernels[1]].kernel, pair.units[1],
      align_columns(rows, 2), split);
}

Exit corun(const Arguments& arguments) {
  const std::vector<std::string> paths(arguments.operands.begin() + 1, arguments.operands.end());
  if (paths.size() < 2 || paths.size() > most_kernels)
    throw InputError(fmt::format("corun needs from 2 to {} kernel descriptions", most_kernels));
  const Profile profile = load_profile(arguments.operands[0]);
  const Machine machine(profile);
  const std::vector<Description> descriptions = load_descriptions(paths, arguments.all("size"));
  std::vector<Prediction> predictions;
  Node kernels = Node::list();
  TextRows rows{{"Kernel", "Description", "Bound", "Time alone"}};
  for (const Description& description : descriptions) {
    try {
      predictions.push_back(predict(machine, facts_of(description)));
    } catch (const NoFigure& lack) {
      fmt::print(stderr, "{}: its time cannot be predicted: {}\n", description.path, printable(lack.what()));
      return Exit::finding;
    }
    const Figures figures{{"kernel.time", time_figure(predictions.back().time)},
                          {"kernel.bound", {.value = predictions.back().bound}}};
    kernels.push(Node::map({{"kernel", description.kernel},
                            {"description", description.path},
                            {"figures", clgauge::to_node(figures)}}));
    rows.push_back({description.kernel, description.path, predictions.back().bound,
                    with_interval(figures.at("kernel.time"))});
  }

  const std::vector<Pairing> plan = plan_pairs(machine, predictions);
  Node pairs = Node::list();
  std::string text = align_columns(rows);
  for (const Pairing& pair : plan) {
    std::optional<PairTiming> measured;
    if (arguments.has("measure")) {
      measured = runner_for(profile, arguments.operands[0], arguments)
                     .time_pair(descriptions[pair.kernels[0]], descriptions[pair.kernels[1]], pair.units);
    }
    text += pair_text(pair, descriptions, measured);
    pairs.push(
        Node::map({{"descriptions", Node::list(std::vector{paths[pair.kernels[0]], paths[pair.kernels[1]]})},
                   {"units", Node::list({Node(pair.units[0]), Node(pair.units[1])})},
                   {"run_together", pair.is_worthwhile()},
                   {"figures", clgauge::to_node(pair_figures(pair, measured))}}));
  }
  for (std::size_t i = 0; i < descriptions.size(); ++i) {
    if (std::ranges::none_of(
            plan, [&](const Pairing& pair) { return pair.kernels[0] == i || pair.kernels[1] == i; }))
      text += fmt::format("\nRun {} alone.\n", descriptions[i].kernel);
  }
  if (arguments.has("json")) {
    print_json(Node::map({{"device", profile.device},
                          {"kernels", kernels},
                          {"pairs", pairs},
                          {"figures", plan.empty() ? Node::map() : pairs.items()[0].at("figures")}}));
  } else {
    fmt::print("{}", text);
  }
  return Exit::done;
}

const RegisterCommand registration{
    {Topic::kernels,
     "corun",
     "Say which kernels to run together, and how to split the device between them",
     {{"PROFILE", "", "a profile"},
      {"KERNEL...", "", "two or more kernel descriptions (YAML)"},
      size_option(),
      {"--measure", "", "run each pair together and in turn on the device at hand"},
      profiled_device_option(),
      timeout_option()},
     corun}};

}  // namespace
}  // namespace clgauge::cli
