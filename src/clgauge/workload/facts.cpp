#include "clgauge/workload/facts.hpp"

#include <algorithm>
#include <filesystem>

#include "clgauge/profile/text.hpp"
#include "clgauge/workload/trace/trace.hpp"

namespace clgauge {

Examined examine(const Description& description) {
  Examined made{{.name = description.kernel,
                 .dimensions = description.dimensions,
                 .global = description.global,
                 .local = description.local,
                 .footprint = description.footprint,
                 .work = description.work},
                {}};
  KernelFacts& facts = made.facts;
  for (const KernelArgument& argument : description.arguments) {
    if (argument.kind == KernelArgument::Kind::buffer)
      facts.buffer_bytes += static_cast<double>(argument.bytes());
    if (argument.kind == KernelArgument::Kind::local)
      facts.local_bytes += static_cast<double>(argument.bytes());
  }
  const std::string program = description.program();
  const auto mentions = [&](const char* word) { return program.find(word) != std::string::npos; };
  const auto read_include = [&](const std::string& name) {
    const auto path = std::filesystem::path(description.source_path).parent_path() / name;
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
      throw trace::Untraceable("it includes " + excerpt(name) + ", which is not beside it");
    return read_text_file(path.string(), max_source_bytes);
  };
  try {
    const trace::Trace found = trace::follow(program, description, read_include);
    facts.behaviour = found.behaviour;
    facts.local_bytes = found.local_bytes;
    facts.shape_is_fixed = found.uses_its_group || mentions("reqd_work_group_size");
    made.overrun = found.overrun;
  } catch (const trace::Untraceable& reason) {
    if (!mentions(description.kernel.c_str()) && !mentions("##") && !mentions("include")) {
      throw InputError(description.path + ": unknown kernel '" + description.kernel +
                       "': " + description.source_path + " does not mention it");
    }
    facts.why_untraced = reason.what();
    facts.shape_is_fixed = std::ranges::any_of(std::array{"local", "group", "barrier", "#include"}, mentions);
  }
  return made;
}

}  // namespace clgauge
