#include "clgauge/measure/run.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <thread>

#include "clgauge/catalogue/catalogue.hpp"
#include "clgauge/measure/pace.hpp"
#include "clgauge/measure/service.hpp"
#include "clgauge/profile/text.hpp"

namespace clgauge {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr int failures_before_giving_up = 3;
constexpr int least_revisits = 2;
constexpr int most_revisits = 10;
constexpr auto least_time_between_visits = 300ms;

/// Build logs name temporary files, and a profile is made to be published.
std::string publishable(std::string reason) {
  constexpr std::size_t longest = 600;
  std::string kept;
  reason = printable(reason);
  for (const auto word : split(reason, ' ')) {
    if (word.empty()) continue;
    const bool is_path = std::ranges::count(word, '/') > 1;
    kept += (kept.empty() ? "" : " ") + std::string(is_path ? word.substr(word.rfind('/') + 1) : word);
  }
  return kept.size() > longest ? kept.substr(0, longest) + "..." : kept;
}

bool has_failure(const Recording& recording) {
  return std::ranges::any_of(recording.gaps,
                             [](const auto& gap) { return gap.second.status == Status::failed; });
}

bool has_status(const Profile& profile, const Probe& probe, Status status) {
  return std::ranges::any_of(profile.figures, [&](const auto& figure) {
    const FigureSpec* spec = find_spec(figure.first);
    return spec != nullptr && spec->probe == probe.name && figure.second.status == status;
  });
}

void store(Profile& profile, const Probe& probe, const Recording& recording) {
  std::erase_if(profile.curves, [&](const auto& curve) { return is_under(curve.first, probe.name); });
  profile.curves.insert(recording.curves.begin(), recording.curves.end());
  derive_figures(profile, probe.name, [&](const std::string& curve, const std::string& /*key*/) {
    for (const std::string& name : {curve, probe.name}) {
      const auto gap = recording.gaps.find(name);
      if (gap != recording.gaps.end())
        return Figure::missing(gap->second.status, publishable(gap->second.reason));
    }
    return Figure::missing(Status::skipped,
                           fmt::format("it needs the curve {}, which was not measured", curve));
  });
}

Recording nothing_because(const Probe& probe, Status status, const std::string& reason) {
  return {{}, {{probe.name, Figure::missing(status, reason)}}};
}

class Run {
 public:
  Run(Profile& profile, const ListedDevice& device, const Plan& plan, const RunObserver& observer,
      Clock::time_point started)
      : profile_(profile),
        device_(device),
        plan_(plan),
        observer_(observer),
        started_(started),
        waiting_(probes_to_run(plan, profile)),
        total_(waiting_.size()),
        pace_(total_cost(), plan.budget) {
    if (const Node* seconds = profile.run.find("seconds")) earlier_seconds_ = seconds->number();
  }

  void go() {
    profile_.run.set("complete", false);
    std::string reason_for_rest = "the device kept failing, so the run ended early";
    try {
      if (!waiting_.empty()) open_first_worker();
      for (int failures = 0; !waiting_.empty() && failures < failures_before_giving_up;) {
        failures = measure_next() ? 0 : failures + 1;
      }
      if (plan_.preset != Preset::smoke) revisit();
    } catch (const Abandoned& reason) {
      reason_for_rest = reason.what();
    }
    worker_.reset();
    for (const Probe* probe : waiting_) {
      const bool has_earlier = std::ranges::any_of(
          profile_.curves, [&](const auto& curve) { return is_under(curve.first, probe->name); });
      if (!has_earlier) store(profile_, *probe, nothing_because(*probe, Status::skipped, reason_for_rest));
    }
    if (!waiting_.empty())
      observer_.on_warning(
          fmt::format("{}: {} of {} probes did not finish", reason_for_rest, waiting_.size(), total_));
    profile_.run.set("complete", waiting_.empty());
    changed();
  }

 private:
  [[nodiscard]] Seconds elapsed() const { return Clock::now() - started_; }

  [[nodiscard]] double total_cost() const {
    double cost = 0;
    for (const Probe* probe : waiting_) cost += probe->cost;
    return cost;
  }

  void changed() {
    profile_.run.set("seconds", round_to_digits(earlier_seconds_ + elapsed().count(), 3));
    observer_.on_change(profile_);
  }

  Worker& worker() {
    if (!worker_) {
      revisitable_.clear();
      WorkerOptions options{plan_.timeout, {}, plan_.max_memory, plan_.preset == Preset::smoke};
      if (plan_.budget) options.deadline = started_ + *plan_.budget * 0.98;
      worker_ = start_worker(device_, options);
    }
    return *worker_;
  }

  void open_first_worker() {
    for (const bool last_try : {false, true}) {
      try {
        worker();
      } catch (const WorkerFailure& failure) {
        if (last_try)
          throw NoDevice(fmt::format("device {} cannot be opened: {}", device_.id, failure.what()));
      }
    }
  }

  /// Keeps `recording` current as the worker reports, so that whatever happens it holds each finished curve.
  Node ask(const Probe& probe, const Node& request, Recording& recording) {
    const auto take = [&](const Node& report) {
      recording = recording_from_node(report);
      if (report.at("timer").text() == "host" && profile_.run.at("timer").text() != "host") {
        profile_.run.set("timer", "host");
        observer_.on_warning("the driver's event times are missing or wrong: timing by the host's clock");
      }
    };
    try {
      Node reply = worker().ask(request, take);
      take(reply);
      if (!has_failure(recording)) return reply;
    } catch (const WorkerFailure& failure) {
      recording.gaps.insert_or_assign(probe.name, Figure::missing(Status::failed, failure.what()));
    }
    worker_.reset();  // After a failed command the context may be unusable.
    return {};
  }

  Node sweep_request(const Probe& probe, Effort effort) const {
    Curves earlier = profile_.curves;
    std::erase_if(earlier, [&](const auto& curve) {
      const auto owns = [&](const std::string& name) { return is_under(curve.first, name); };
      return std::ranges::none_of(probe.needs, owns) &&
             !(probe.schedule == Probe::Schedule::between && owns(probe.name));
    });
    Node request = Node::map({{"do", "sweep"},
                              {"probe", probe.name},
                              {"effort", static_cast<int>(effort)},
                              {"chosen", plan_.chosen_for(probe)},
                              {"earlier", to_node(earlier)}});
    if (const auto allowance = pace_.allowance(probe.cost, elapsed()))
      request.set("allowance", allowance->count());
    return request;
  }

  /// False if the probe failed with nothing to show.
  bool measure_next() {
    const Probe& probe = *waiting_.front();
    const Seconds began = elapsed();
    const Effort effort = plan_.preset == Preset::smoke ? Effort::smoke : pace_.effort(began);
    observer_.on_step(fmt::format("[{}/{}] {}", total_ - waiting_.size() + 1, total_, probe.name),
                      pace_.time_left(began));
    Recording recording;
    try {
      ask(probe, sweep_request(probe, effort), recording);
      if (has_failure(recording)) retry(probe, effort, recording);
    } catch (const Abandoned& reason) {
      recording.gaps.try_emplace(probe.name, Figure::missing(Status::skipped, reason.what()));
      // Half a sweep must not replace a whole one from the run being resumed.
      if (!plan_.resume) store(profile_, probe, recording);
      throw;
    }
    store(profile_, probe, recording);
    waiting_.erase(waiting_.begin());
    pace_.finished(probe.cost, elapsed() - began, effort);
    changed();
    if (probe.schedule == Probe::Schedule::between) {
      watchers_.emplace_back(&probe, effort);
    } else {
      if (worker_ && !recording.curves.empty()) revisitable_.push_back(&probe);
      watch();
    }
    return !has_failure(recording) || !recording.curves.empty();
  }

  void retry(const Probe& probe, Effort effort, Recording& recording) {
    const auto warn = [&](const Recording& failed, std::string_view ending) {
      const auto gap = std::ranges::find_if(
          failed.gaps, [](const auto& each) { return each.second.status == Status::failed; });
      observer_.on_warning(
          fmt::format("{} failed{}: {}", probe.name, ending, publishable(gap->second.reason)));
    };
    warn(recording, ", and is tried once more");
    Recording second;
    ask(probe, sweep_request(probe, effort), second);
    if (has_failure(second)) {
      warn(second, " again");
      second.curves.merge(recording.curves);
    }
    recording = second;
  }

  /// Gives the probes that watch the device over time another sample.
  void watch() {
    for (const auto& [probe, effort] : watchers_) {
      if (!worker_) return;
      Recording recording;
      ask(*probe, sweep_request(*probe, effort), recording);
      if (!has_failure(recording)) store(profile_, *probe, recording);
    }
  }

  /// Interference comes in bursts of seconds, so only passes far apart in time give an honest interval.
  void revisit() {
    auto last_round = Clock::now();
    const Seconds until = elapsed() + std::max<Seconds>(pace_.time_left(elapsed()), 3s);
    for (int round = 1; round <= most_revisits && worker_ && !revisitable_.empty(); ++round) {
      if (round > least_revisits && elapsed() + (Clock::now() - last_round) / 2 > until) return;
      observer_.on_step(fmt::format("timing again, round {}", round),
                        std::max<Seconds>(until - elapsed(), 1s));
      std::this_thread::sleep_until(last_round + least_time_between_visits);
      last_round = Clock::now();
      for (const Probe* probe : std::exchange(revisitable_, {})) {
        Recording recording;
        const Node reply = ask(*probe, Node::map({{"do", "revisit"}, {"probe", probe->name}}), recording);
        if (!worker_) {
          observer_.on_warning(probe->name +
                               " failed when timed again; its figures rest on the earlier passes");
          return;
        }
        store(profile_, *probe, recording);
        if (reply.at("unsettled").boolean()) revisitable_.push_back(probe);
      }
      watch();
      changed();
    }
  }

  Profile& profile_;
  const ListedDevice& device_;
  const Plan& plan_;
  const RunObserver& observer_;
  Clock::time_point started_;
  double earlier_seconds_ = 0;
  std::vector<const Probe*> waiting_;
  std::size_t total_;
  Pace pace_;
  std::unique_ptr<Worker> worker_;
  std::vector<const Probe*> revisitable_;  ///< Probes whose samples the present worker holds.
  std::vector<std::pair<const Probe*, Effort>> watchers_;
};

}  // namespace

Profile blank_profile(const ListedDevice& device, const Plan& plan) {
  Profile profile;
  profile.tool = Node::map({{"name", "clgauge"}, {"version", CLGAUGE_VERSION}});
  profile.run = Node::map({{"started", fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(std::time(nullptr)))},
                           {"seconds", 0},
                           {"preset", name_of(plan.preset.value_or(Preset::standard))},
                           {"timer", "event"},
                           {"complete", false},
                           {"fit_for_decisions", plan.preset != Preset::smoke}});
  profile.device = device.description.at("device");
  profile.reported = device.description.at("reported");
  for (const Probe& probe : all_probes()) {
    const std::string reason = plan.reason_to_skip(probe).value_or("the run ended before this probe");
    store(profile, probe, nothing_because(probe, Status::skipped, reason));
  }
  return profile;
}

std::vector<const Probe*> probes_to_run(const Plan& plan, const Profile& profile) {
  std::vector<const Probe*> probes;
  for (const Probe& probe : all_probes()) {
    const bool is_lacking = has_status(profile, probe, Status::failed) ||
                            has_status(profile, probe, Status::skipped) ||
                            std::ranges::any_of(catalogue(), [&](const FigureSpec& spec) {
                              return spec.probe == probe.name && !profile.figures.contains(spec.key_at(1));
                            });
    if (!plan.reason_to_skip(probe) && (!plan.resume || !plan.only.empty() || is_lacking))
      probes.push_back(&probe);
  }
  std::ranges::stable_partition(
      probes, [](const Probe* probe) { return probe->schedule == Probe::Schedule::between; });
  return probes;
}

void measure(Profile& profile, const ListedDevice& device, const Plan& plan, const RunObserver& observer,
             Clock::time_point started) {
  Run(profile, device, plan, observer, started).go();
}

}  // namespace clgauge
