#include "clgauge/cli/kernel_common.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "clgauge/model/diagnosis.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"
#include "clgauge/workload/facts.hpp"

namespace clgauge::cli {
namespace {

/// `text` in lines of a terminal's width, all but the first indented.
std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 100;
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    const bool is_full = column + word.size() >= width;
    if (!lines.empty()) lines += is_full ? "\n" + std::string(indent, ' ') : " ";
    column = (is_full ? indent : column) + word.size() + 1;
    lines += word;
  }
  return lines;
}

}  // namespace

Option kernel_operand() { return {"KERNEL", "", "a kernel description (YAML)"}; }

Option size_option() { return {"--size", "NAME=VALUE", "change one of the description's sizes or defines"}; }

Option profiled_device_option() {
  return {"-d,--device", "DEV",
          "0:1, gpu, cpu or part of a name (default: $CLGAUGE_DEVICE, else the one profiled)"};
}

KernelFacts facts_of(const Description& description) {
  const Examined examined = examine(description);
  if (!examined.overrun.empty())
    warn(fmt::format("{}: a work-item seems to reach outside '{}'; check its count", description.path,
                     examined.overrun));
  return examined.facts;
}

KernelRunner runner_for(const Profile& profile, const std::string& profile_path, const Arguments& arguments) {
  Plan plan = plan_from(arguments);
  if (plan.device.empty() && std::getenv("CLGAUGE_DEVICE") == nullptr) {
    for (const ListedDevice& listed : Inventory::take(plan.timeout).devices) {
      if (plan.device.empty() && device_differences(profile, listed).empty()) plan.device = listed.id;
    }
  }
  const ListedDevice device = choose_device(plan);
  if (const auto differences = device_differences(profile, device); !differences.empty()) {
    throw InputError(
        fmt::format("{} is a profile of another device: {}. Measure this one with `clgauge run`.",
                    profile_path, join(differences, "; ")));
  }
  return {device, plan.timeout};
}

void require_runnable(const Profile& profile, const Description& description, const KernelFacts& facts) {
  if (const auto reason = reason_it_cannot_run(Machine(profile), facts))
    throw InputError(
        fmt::format("{}: the kernel cannot run on this device: {}", description.path, printable(*reason)));
}

Node to_node(const Extent& extent, std::size_t dimensions) {
  return Node::list(
      std::vector<Node>(extent.begin(), extent.begin() + static_cast<std::ptrdiff_t>(dimensions)));
}

Node to_node(const std::vector<Advice>& advice, const Profile& profile) {
  Node items = Node::list();
  for (const Advice& item : advice) {
    Node figures = Node::map();
    for (const std::string& key : item.figures) figures.set(key, profile.figures.at(key).to_node());
    items.push(Node::map({{"topic", item.topic},
                          {"action", item.action},
                          {"gain", kernel_figure(item.gain, "x", Better::higher).to_node()},
                          {"against", item.against},
                          {"figures", figures}}));
  }
  return items;
}

std::string advice_text(const std::vector<Advice>& advice, const Profile& profile) {
  std::string text;
  int number = 0;
  for (const Advice& item : advice) {
    std::vector<std::string> figures;
    for (const std::string& key : item.figures)
      figures.push_back(key + " " + printable(value_text(profile.figures.at(key))));
    text += fmt::format(
        "{:2}. {}\n    {}\n", ++number, wrapped(item.action, 4),
        wrapped(fmt::format("Gain {:.1f}x over {} ({})", item.gain.value, item.against, join(figures, ", ")),
                4));
  }
  return text;
}

std::string with_interval(const Figure& figure) {
  const std::string note = interval_or_reason(figure);
  if (!figure.has_value()) return "unknown: " + note;
  return value_text(figure) + (note.empty() ? "" : " (" + note + ")");
}

}  // namespace clgauge::cli
