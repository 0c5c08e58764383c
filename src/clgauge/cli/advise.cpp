#include <fmt/core.h>

#include "clgauge/advise/kernel_advice.hpp"
#include "clgauge/cli/kernel_common.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {
namespace {

/// Keeps a driver's or a user's text from becoming markup.
std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (std::string_view("\\`*_[]<>|#&!~").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string as_markdown(const std::string& title, const std::vector<std::string>& notes,
                        const std::vector<Advice>& advice, const Profile& profile) {
  std::string text = fmt::format("# {}\n\n", escape_markdown(title));
  for (const std::string& note : notes) text += escape_markdown(note) + "\n\n";
  if (!advice.empty()) text += "| Gain | Over | Advice | Figures |\n|---|---|---|---|\n";
  for (const Advice& item : advice) {
    std::vector<std::string> figures;
    for (const std::string& key : item.figures)
      figures.push_back(fmt::format("`{}` {}", key, escape_markdown(value_text(profile.figures.at(key)))));
    text += fmt::format("| {:.1f}x | {} | {} | {} |\n", item.gain.value, escape_markdown(item.against),
                        escape_markdown(item.action), join(figures, ", "));
  }
  return text;
}

/// Adds the proposed launch to `document`, and returns it in words.
std::string propose_launch(const Machine& machine, const KernelFacts& kernel, Node& document) {
  const Extent local = propose_shape(machine, kernel);
  const Extent groups = groups_of(kernel.global, local);
  document.set("kernel", kernel.name);
  document.set("local", to_node(local, kernel.dimensions));
  document.set("groups", to_node(groups, kernel.dimensions));
  return fmt::format("Launch {} groups of {}{}. The device {} {:g} at once.",
                     shape_text(groups, kernel.dimensions), shape_text(local, kernel.dimensions),
                     kernel.local && kernel.shape_is_fixed ? ": the kernel relies on that shape" : "",
                     machine.number("occupancy.resident_groups") ? "holds" : "probably holds about",
                     machine.resident_groups(static_cast<double>(volume(local)), kernel.local_bytes));
}

Exit give_advice(const Arguments& arguments) {
  if (arguments.has("json") && arguments.has("markdown"))
    throw InputError("choose one of --json and --markdown");
  const Profile profile = load_profile(arguments.operands[0]);
  const Machine machine(profile);
  const Node* name = profile.device.find("name");
  std::string title =
      "Writing kernels for " + (name != nullptr && name->is_scalar() ? name->text() : "this device");
  Node document = Node::map({{"device", profile.device}});
  std::vector<std::string> notes;
  std::vector<Advice> advice;
  if (arguments.operands.size() > 1) {
    const Description description = Description::load(arguments.operands[1], arguments.all("size"));
    KernelFacts kernel = facts_of(description);
    if (!kernel.shape_is_fixed && reason_it_cannot_run(machine, kernel)) kernel.local.reset();
    require_runnable(profile, description, kernel);
    title.replace(0, title.find(" for "), "Improving " + kernel.name);
    notes.push_back(propose_launch(machine, kernel, document));
    if (!kernel.behaviour)
      notes.push_back("Its source could not be traced, so little can be said: " + kernel.why_untraced + ".");
    advice = advise(machine, kernel);
  } else if (arguments.has("size")) {
    throw InputError("--size needs a kernel description");
  } else {
    advice = advise(profile);
  }
  const bool is_partial = !machine.number("compute.fp32.best_width") ||
                          !machine.number("memory.global.stride_cost") ||
                          !machine.number("occupancy.best_group_size");
  if (is_partial)
    notes.emplace_back(
        "The profile lacks figures that much advice rests on; a standard `clgauge run` measures them.");
  if (advice.empty() && !is_partial)
    notes.emplace_back("The profile's figures show no change that would gain more than their noise.");

  if (arguments.has("json")) {
    Figures figures;
    for (const Advice& item : advice) {
      for (const std::string& key : item.figures) figures.emplace(key, profile.figures.at(key));
    }
    document.set("advice", to_node(advice, profile));
    document.set("notes", Node::list(notes));
    document.set("figures", clgauge::to_node(figures));
    print_json(document);
  } else if (arguments.has("markdown")) {
    fmt::print("{}", as_markdown(title, notes, advice, profile));
  } else {
    fmt::print("{}\n\n", printable(title));
    for (const std::string& note : notes) fmt::print("{}\n\n", printable(note));
    fmt::print("{}", advice_text(advice, profile));
  }
  return Exit::done;
}

const RegisterCommand registration{
    {Topic::kernels,
     "advise",
     "Say how to write kernels for a device, or how to improve one kernel",
     {{"PROFILE", "", "a profile"},
      {"[KERNEL]", "", "a kernel description (YAML), to get its launch shape and changes"},
      size_option(),
      {"--markdown", "", "print the advice as Markdown"}},
     give_advice}};

}  // namespace
}  // namespace clgauge::cli
