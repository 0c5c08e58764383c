#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "clgauge/catalogue/readings.hpp"
#include "clgauge/cli/kernel_common.hpp"
#include "clgauge/model/correction.hpp"
#include "clgauge/model/diagnosis.hpp"
#include "clgauge/model/prediction.hpp"
#include "clgauge/model/shape.hpp"
#include "clgauge/profile/text.hpp"
#include "clgauge/report/summary.hpp"
#include "clgauge/report/text_table.hpp"

namespace clgauge::cli {
namespace {

struct Forecast {
  std::string path;
  Profile profile;
  Figures figures{};
  std::vector<std::string> notes{};

  [[nodiscard]] const Figure& time() const { return figures.at("kernel.time"); }
  [[nodiscard]] std::string word(const std::string& key) const {
    return figures.contains(key) ? value_text(figures.at(key)) : "";
  }
};

Figure exact_figure(double number, const char* unit, Better better) {
  return kernel_figure({number, number, number}, unit, better);
}

Forecast from_profile(const std::string& path, const KernelFacts& kernel) {
  Forecast made{path, load_profile(path)};
  try {
    const Prediction prediction = predict(Machine(made.profile), kernel);
    made.figures = {{"kernel.time", kernel_figure(prediction.time, "ns", Better::lower)},
                    {"kernel.limiting_term", {.value = prediction.terms.limiting()}},
                    {"kernel.bound", {.value = prediction.bound}},
                    {"kernel.resident_groups", exact_figure(prediction.resident, "count", Better::neither)},
                    {"kernel.wave_factor", exact_figure(prediction.wave_factor, "x", Better::lower)}};
    for (const auto& [name, time] : prediction.terms.named()) {
      if (time > 0)
        made.figures.emplace(std::string("kernel.term.") + name, exact_figure(time, "ns", Better::lower));
    }
    made.notes = prediction.doubts;
  } catch (const NoFigure& lack) {
    made.figures = {{"kernel.time", lack.figure()}};
  }
  return made;
}

void add_sample(Forecast& forecast, const Description& description, const KernelFacts& kernel,
                const Arguments& arguments) {
  constexpr double large_share = 0.15;
  KernelRunner runner = runner_for(forecast.profile, forecast.path, arguments);
  require_runnable(forecast.profile, description, kernel);
  const Machine machine(forecast.profile);
  const auto group_size = static_cast<double>(volume(shape_in_use(machine, kernel)));
  const Extrapolation sampled =
      runner.sample(description, machine.resident_groups(group_size, kernel.local_bytes));
  const Correction correction = learned_correction(machine, kernel, sampled.time.value);
  const double factor = correction.factor.value_or(1);
  const bool corrects = correction.applies && sampled.share_run < 1;

  Figures& figures = forecast.figures;
  figures["kernel.model_time"] = forecast.time();
  figures["kernel.time"] = kernel_figure(scaled(sampled.time, corrects ? factor : 1), "ns", Better::lower);
  figures["kernel.sampling_time"] = exact_figure(sampled.sampling_time, "ns", Better::lower);
  figures["kernel.extrapolated_time"] = kernel_figure(sampled.time, "ns", Better::lower);
  figures["kernel.correction"] = correction.factor ? exact_figure(factor, "x", Better::neither)
                                                   : Figure::missing(Status::skipped, correction.reason);
  figures["kernel.corrected"] = {.value = corrects};
  forecast.notes = {fmt::format("the learned correction {}: {}",
                                corrects ? fmt::format("of {:.2f}x is applied", factor) : "is not applied",
                                correction.reason)};
  if (sampled.share_run > large_share) {
    forecast.notes.push_back(fmt::format("the launch has so few groups that sampling ran {:.0f}% of them",
                                         100 * std::min(1.0, sampled.share_run)));
  }
}

std::string details(const Forecast& forecast, const KernelFacts& kernel) {
  TextRows rows{{"Time", with_interval(forecast.time())}};
  if (forecast.figures.contains("kernel.sampling_time")) {
    rows.push_back({"Sampling took", forecast.word("kernel.sampling_time")});
    rows.push_back({"By the model", with_interval(forecast.figures.at("kernel.model_time"))});
  }
  if (forecast.figures.contains("kernel.limiting_term")) {
    std::vector<std::string> terms;
    for (const auto& [key, figure] : forecast.figures) {
      if (is_under(key, "kernel.term"))
        terms.push_back(key.substr(key.rfind('.') + 1) + " " + value_text(figure));
    }
    rows.push_back({"Limiting term", fmt::format("{} (bound: {})", forecast.word("kernel.limiting_term"),
                                                 forecast.word("kernel.bound"))});
    rows.push_back({"Terms", join(terms, ", ")});
    rows.push_back({"Occupancy",
                    fmt::format("{} groups at once, wave factor {}", forecast.word("kernel.resident_groups"),
                                forecast.word("kernel.wave_factor"))});
  }
  for (const std::string& note : forecast.notes) rows.push_back({"Note", note});
  return fmt::format("{} on {}\n{}", kernel.name, printable(forecast.path), align_columns(rows, 2));
}

std::string ranking_text(const std::vector<Forecast>& ranked) {
  TextRows rows{{"Rank", "Profile", "Time", "Limiting term", "Bound"}};
  for (const Forecast& each : ranked) {
    rows.push_back({each.time().has_value() ? std::to_string(rows.size()) : "-", each.path,
                    with_interval(each.time()), each.word("kernel.limiting_term"),
                    each.word("kernel.bound")});
  }
  const bool overlap = ranked[1].time().has_value() && ranked[0].time().high > ranked[1].time().low;
  return "\n" + align_columns(rows) +
         (overlap ? "The intervals of the first two overlap, so their order is uncertain.\n" : "");
}

Exit predict_time(const Arguments& arguments) {
  const Description description = Description::load(arguments.operands[1], arguments.all("size"));
  const KernelFacts kernel = facts_of(description);
  std::vector<Forecast> forecasts{from_profile(arguments.operands[0], kernel)};
  for (const std::string& path : arguments.all("vs")) forecasts.push_back(from_profile(path, kernel));
  if (arguments.has("sample")) add_sample(forecasts[0], description, kernel, arguments);
  const Forecast own = forecasts[0];
  std::ranges::stable_sort(forecasts, {}, [](const Forecast& each) {
    return each.time().has_value() ? each.time().value.number() : std::numeric_limits<double>::infinity();
  });

  if (arguments.has("json")) {
    Node ranking = Node::list();
    for (const Forecast& each : forecasts) {
      ranking.push(Node::map({{"profile", each.path},
                              {"device", each.profile.device},
                              {"figures", clgauge::to_node(each.figures)}}));
    }
    print_json(Node::map({{"kernel", kernel.name},
                          {"device", own.profile.device},
                          {"figures", clgauge::to_node(own.figures)},
                          {"notes", Node::list(own.notes)},
                          {"ranking", ranking}}));
  } else {
    fmt::print("{}{}", details(own, kernel), forecasts.size() > 1 ? ranking_text(forecasts) : "");
  }
  return own.time().has_value() ? Exit::done : Exit::finding;
}

const RegisterCommand registration{
    {Topic::kernels,
     "predict",
     "Predict a kernel's time from profiles alone, or from a few of its work-groups",
     {{"PROFILE", "", "a profile"},
      kernel_operand(),
      size_option(),
      {"--vs", "PROFILE", "rank this device too; may be repeated"},
      {"--sample", "", "time about a twelfth of the work-groups on the device at hand, and extrapolate"},
      profiled_device_option(),
      timeout_option()},
     predict_time}};

}  // namespace
}  // namespace clgauge::cli
