#include "clgauge/measure/service.hpp"

#include <cstdlib>
#include <map>
#include <memory>

#include "clgauge/measure/rig.hpp"
#include "clgauge/measure/worker.hpp"
#include "clgauge/opencl/discovery.hpp"
#include "clgauge/profile/json.hpp"

namespace clgauge {
namespace {

using namespace std::chrono_literals;

void send(const char* kind, const Node& body) {
  send_to_parent(write_json(Node::map({{kind, body}}), JsonLayout::one_line));
}

void heartbeat() {
  thread_local auto last = std::chrono::steady_clock::time_point();
  const auto now = std::chrono::steady_clock::now();
  if (now - last < 100ms) return;
  last = now;
  send_to_parent("");
}

std::size_t index_at(const Node& request, std::string_view key) {
  return static_cast<std::size_t>(request.at(key).number());
}

auto& registered_requests() {
  static std::map<std::string, Node (*)(Rig&, const Node&)> requests;
  return requests;
}

class Service {
 public:
  Node answer(const Node& request) {
    const std::string verb = request.at("do").text();
    if (verb == "list") return list_platforms();
    if (verb == "load") return load_failure(request.at("library").text()).value_or("");
    if (verb == "open") return open(request);
    if (verb == "sweep") return sweep(request);
    if (verb == "revisit") return revisit(request);
    if (registered_requests().contains(verb)) return registered_requests().at(verb)(rig(), request);
    return sample(request);
  }

 private:
  Node open(const Node& request) {
    device_ = std::make_unique<Device>(index_at(request, "platform"), index_at(request, "device"), heartbeat);
    const auto max_memory =
        request.find("max_memory") != nullptr ? std::optional(index_at(request, "max_memory")) : std::nullopt;
    limits_ = Limits::of(request.at("description"), max_memory, request.at("tiny").boolean());
    return {};
  }

  Rig& rig() {
    if (!rig_) rig_ = std::make_unique<Rig>(*device_, limits_);
    return *rig_;
  }

  Node describe(const Recording& recording) {
    return Node::map({{"curves", to_node(recording.curves)},
                      {"gaps", to_node(recording.gaps)},
                      {"timer", rig().uses_events() ? "event" : "host"}});
  }

  Node sweep(const Node& request) {
    const Probe& probe = probe_named(request.at("probe").text());
    SweepOptions options{.effort = static_cast<Effort>(index_at(request, "effort")),
                         .chosen = request.at("chosen"),
                         .earlier = curves_from_node(request.at("earlier"))};
    if (const Node* allowance = request.find("allowance")) options.allowance = Seconds(allowance->number());
    sweeps_.erase(probe.name);
    const auto report = [this](const Recording& recording) { send("interim", describe(recording)); };
    Sweep& made = sweeps_.try_emplace(probe.name, probe, rig(), options, report).first->second;
    made.run();
    return describe(made.recording());
  }

  Node revisit(const Node& request) {
    Sweep& made = sweeps_.at(request.at("probe").text());
    const bool unsettled = made.revisit();
    Node reply = describe(made.recording());
    reply.set("unsettled", unsettled);
    return reply;
  }

  /// One sample of one point, for clgauge-bench.
  Node sample(const Node& request) {
    const std::string key = write_json(request);
    if (key != sampled_key_) {
      sampled_key_.clear();
      Point point(request.at("point"));
      sampled_trial_ = rig().prepare(probe_named(request.at("probe").text()), point, {});
      sampled_point_ = point.settings();
      sampler_ = Sampler(10ms);
      sampled_key_ = key;
    }
    sampler_.pass(*sampled_trial_, 1, 0);
    return Node::map({{"nanoseconds", sampler_.latest() * sampler_.repeats()},
                      {"work", sampled_trial_->work * sampler_.repeats()},
                      {"unit", std::string(sampled_trial_->metric.unit)},
                      {"point", sampled_point_}});
  }

  std::unique_ptr<Device> device_;
  Limits limits_;
  std::unique_ptr<Rig> rig_;
  std::map<std::string, Sweep> sweeps_;
  std::string sampled_key_;
  Node sampled_point_;
  std::optional<Trial> sampled_trial_;
  Sampler sampler_{10ms};
};

}  // namespace

RegisterRequest::RegisterRequest(const char* verb, Node (*answer)(Rig&, const Node&)) {
  registered_requests().emplace(verb, answer);
}

void serve_if_worker(int argc, const char* const* argv) {
  if (argc != 2 || std::string_view(argv[1]) != worker_argument) return;
  Service service;
  while (const auto line = receive_from_parent()) {
    try {
      send("reply", service.answer(parse_json(*line)));
    } catch (const NoFigure& lack) {
      send(lack.status() == Status::failed ? "error" : "reply",
           lack.status() == Status::failed ? Node(lack.what()) : lack.figure().to_node());
    } catch (const std::exception& error) {
      send("error", error.what());
    }
  }
  std::_Exit(0);  // Drivers have hung while unloading.
}

Recording recording_from_node(const Node& node) {
  Recording recording{curves_from_node(node.at("curves")), {}};
  for (const auto& [curve, gap] : node.at("gaps").entries())
    recording.gaps.emplace(curve, Figure::from_node(gap));
  return recording;
}

}  // namespace clgauge
