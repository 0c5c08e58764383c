#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "clgauge/cli/common.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/profile/yaml.hpp"
#include "clgauge/report/html.hpp"
#include "clgauge/report/overview.hpp"
#include "clgauge/workload/description.hpp"

namespace clgauge::cli {
namespace {

namespace fs = std::filesystem;

/// Several profiles are lettered, and twins also carry their file's name.
std::vector<Subject> load_subjects(const std::vector<std::string>& paths) {
  if (paths.size() > plot_style_count)
    throw InputError(
        fmt::format("a report holds at most {} profiles, not {}", plot_style_count, paths.size()));
  std::vector<Subject> subjects;
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    Profile profile = load_profile(path);
    names.push_back(field_text(profile.device, "name"));
    subjects.push_back({names.back(), std::move(profile)});
  }
  for (std::size_t i = 0; i < subjects.size() && subjects.size() > 1; ++i) {
    const bool has_twin = std::ranges::count(names, names[i]) > 1;
    subjects[i].label = fmt::format("{}: {}{}", static_cast<char>('A' + i),
                                    has_twin ? fs::path(paths[i]).stem().string() + ", " : "", names[i]);
  }
  return subjects;
}

void place_description(std::vector<Subject>& subjects, const Description& description) {
  const double intensity = description.work ? description.work->flops / description.work->bytes : 0;
  if (!is_plottable(intensity))
    throw InputError(description.path +
                     ": to stand on a roofline it needs 'work', with flops and bytes above 0");
  for (Subject& subject : subjects) subject.kernels.push_back({description.kernel, intensity});
}

/// The measured rate is only shown for the device that gave it.
void place_analysis(std::vector<Subject>& subjects, const Node& analysis) {
  const auto figure = [&](const char* key) {
    const Node& node = analysis.at("figures").at(key);
    Figure found = Figure::from_node(node);
    if (!found.is_number() || !is_plottable(found.value.number()))
      node.reject(fmt::format("{} has no value above 0, so the kernel has no place on a roofline", key));
    return found;
  };
  const std::string name = analysis.at("kernel").text();
  const double intensity = figure("kernel.intensity").value.number();
  const Figure rate = figure("kernel.rate");
  bool is_shown = false;
  for (Subject& subject : subjects) {
    const bool ran_here = std::ranges::all_of(std::array{"name", "platform", "driver"}, [&](const char* key) {
      return field_text(subject.profile.device, key) == field_text(analysis.at("device"), key);
    });
    subject.kernels.push_back({name, intensity, ran_here ? std::optional(rate) : std::nullopt});
    is_shown = is_shown || ran_here;
  }
  if (!is_shown) warn(name + " was timed on another device or driver, so only its intensity is shown");
}

void place_kernels(std::vector<Subject>& subjects, const Arguments& arguments) {
  std::vector<std::string> descriptions;
  for (const std::string& path : arguments.all("kernel")) {
    try {
      const Node document = parse_yaml(read_text_file(path, max_yaml_bytes));
      if (document.is(Node::Kind::map) && document.find("figures") != nullptr) {
        place_analysis(subjects, document);
      } else {
        descriptions.push_back(path);
      }
    } catch (const NodeError& error) {
      throw InputError(fmt::format("{}: {}", path, error.what()));
    }
  }
  for (const Description& description : load_descriptions(descriptions, arguments.all("size")))
    place_description(subjects, description);
}

/// A slip such as `-o old.yaml new.yaml` must not cost a profile.
void write_page(const std::string& path, std::string_view page) {
  const std::string ending = lower_case(fs::path(path).extension().string());
  if (std::error_code ignored; fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0 &&
                               ending != ".html" && ending != ".htm") {
    throw InputError(path + ": will not replace a file whose name does not end in .html");
  }
  AtomicFile(path, true).write(page);
}

std::vector<std::string> write_plots(const fs::path& folder, const std::vector<Plot>& plots) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(fmt::format("{}: cannot write: {}", folder.string(), error.message()));
  std::vector<std::string> written;
  for (const Plot& plot : plots) {
    if (plot.series.empty()) continue;
    written.push_back(folder / (plot.name + ".svg"));
    AtomicFile(written.back(), true).write(draw_svg(plot));
  }
  return written;
}

Exit report(const Arguments& arguments) {
  const auto page = arguments.last("output");
  const auto folder = arguments.last("plots");
  if (!page && !folder) throw InputError("say where to write: -o FILE.html, --plots FOLDER or both");
  std::vector<Subject> subjects = load_subjects(arguments.operands);
  place_kernels(subjects, arguments);
  const std::vector<Plot> plots = device_plots(subjects);

  std::vector<std::string> written;
  if (page) {
    write_page(*page, html_report(subjects, plots));
    written.push_back(*page);
  }
  if (folder) std::ranges::move(write_plots(*folder, plots), std::back_inserter(written));
  if (written.empty()) warn("the profiles hold no curve to plot");
  if (arguments.has("json")) {
    print_json(Node::map({{"files", Node::list(written)}}));
  } else {
    for (const std::string& path : written) fmt::print("{}\n", printable(path));
  }
  return Exit::done;
}

const RegisterCommand registration{
    {Topic::reading,
     "report",
     "Write an HTML report with plots, of one profile or several side by side",
     {{"PROFILE...", "", "up to 8 profiles"},
      {"-o,--output", "FILE.html", "the page to write"},
      {"--kernel", "FILE",
       "put a kernel on the roofline: its description, or the saved output of analyze --json"},
      {"--size", "NAME=VALUE", "override a size in the descriptions"},
      {"--plots", "FOLDER", "also, or only, write each plot as an SVG file here"}},
     report}};

}  // namespace
}  // namespace clgauge::cli
