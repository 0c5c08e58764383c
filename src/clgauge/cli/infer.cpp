#include <fmt/core.h>

#include "clgauge/catalogue/cache.hpp"
#include "clgauge/catalogue/catalogue.hpp"
#include "clgauge/cli/common.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/profile/yaml.hpp"
#include "clgauge/report/summary.hpp"

namespace clgauge::cli {
namespace {

/// Every profile has these two keys, in YAML or JSON and in any order.
bool looks_like_profile(std::string_view text) {
  const auto has_key = [&](const std::string& key) {
    return text.starts_with(key + ":") || text.find("\n" + key + ":") != std::string_view::npos ||
           text.find("\"" + key + "\":") != std::string_view::npos;
  };
  return has_key("format") && has_key("device");
}

Figures from_profile(const std::string& path, const std::string& text, const Arguments& arguments) {
  if (text.size() > max_yaml_bytes)
    throw InputError(fmt::format("{}: larger than the limit of {} MiB", path, max_yaml_bytes / MiB));
  Profile profile = Profile::parse(text);
  for (const std::string& caution : cautions(profile)) warn(fmt::format("{}: {}", path, caution));
  if (profile.cut_short && arguments.has("output"))
    throw InputError(path +
                     ": the file was cut short, which a new one would hide; complete it with run --resume");
  derive_all_figures(profile);
  if (const auto output = arguments.last("output"))
    AtomicFile(*output, arguments.has("force")).write(write_yaml(profile.to_node()));
  return profile.figures;
}

Exit infer(const Arguments& arguments) {
  const std::string& path = arguments.operands[0];
  const std::string text = read_text_file(path, max_curve_bytes);
  const bool is_profile = looks_like_profile(text);
  if (!is_profile && arguments.has("output"))
    throw InputError("--output needs a profile, and " + path + " is not one");
  Figures figures;
  try {
    figures =
        is_profile ? from_profile(path, text, arguments) : infer_cache_levels(parse_footprint_curve(text));
  } catch (const NodeError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
  if (arguments.has("json")) {
    print_json(Node::map({{"figures", to_node(figures)}}));
  } else {
    fmt::print("{}", list_figures(figures));
  }
  return is_profile || figures.at("cache.levels").has_value() ? Exit::done : Exit::finding;
}

const RegisterCommand registration{
    {Topic::reading,
     "infer",
     "Find the cache levels in a curve, or derive a profile's figures again from its curves",
     {{"FILE", "", "a profile, or two columns: footprint against latency or bandwidth"},
      {"-o,--output", "FILE", "write the profile with its new figures"},
      {"--force", "", "replace the output file if it exists"}},
     infer}};

}  // namespace
}  // namespace clgauge::cli
