#include "clgauge/advise/advice.hpp"

#include <algorithm>
#include <cmath>

#include "clgauge/advise/rules.hpp"

namespace clgauge {
namespace {

constexpr double least_gain = 1.15;

}  // namespace

void AdviceList::add(std::string topic, std::string action, const std::optional<Estimate>& gain,
                     std::string against, std::vector<std::string> figures) {
  if (!gain || !std::isfinite(gain->high) || gain->value < least_gain || gain->low <= 1) return;
  std::erase_if(figures, [&](const std::string& key) {
    const auto figure = machine_.profile().figures.find(key);
    return figure == machine_.profile().figures.end() || !figure->second.has_value();
  });
  if (figures.empty()) return;
  items_.push_back({std::move(topic), std::move(action), *gain, std::move(against), std::move(figures)});
}

void AdviceList::add_ratio(std::string topic, std::string action, const std::string& numerator,
                           const std::string& denominator, std::string against) {
  const auto above = machine_.estimate(numerator);
  const auto below = machine_.estimate(denominator);
  if (!above || !below) return;
  add(std::move(topic), std::move(action), ratio(*above, *below), std::move(against),
      {numerator, denominator});
}

void AdviceList::add_cost(std::string topic, std::string action, const std::string& cost, std::string against,
                          std::vector<std::string> more_figures) {
  more_figures.insert(more_figures.begin(), cost);
  add(std::move(topic), std::move(action), machine_.estimate(cost), std::move(against),
      std::move(more_figures));
}

std::vector<Advice> AdviceList::ranked() const {
  std::vector<Advice> sorted = items_;
  std::ranges::stable_sort(sorted, std::greater{}, [](const Advice& item) { return item.gain.value; });
  return sorted;
}

std::vector<Advice> advise(const Profile& profile) {
  const Machine machine(profile);
  AdviceList list(machine);
  advise_on_arithmetic(machine, list);
  advise_on_memory(machine, list);
  advise_on_launches(machine, list);
  return list.ranked();
}

}  // namespace clgauge
