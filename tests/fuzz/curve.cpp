#include <cmath>

#include "clgauge/catalogue/cache.hpp"
#include "fuzz.hpp"

void clgauge::fuzz(std::string_view text) {
  const FootprintCurve curve = parse_footprint_curve(text);
  for (const CostPoint& point : curve.points) {
    require(point.footprint >= 1 && std::isfinite(point.footprint), "a size is a byte or more");
    require(point.cost.value > 0 && std::isfinite(point.cost.value), "a cost is positive");
  }
  for (const auto& [key, figure] : infer_cache_levels(curve)) {
    if (!figure.is_number()) continue;
    const double value = figure.value.number();
    require(value > 0 && figure.low <= value && value <= figure.high, "a figure lies in its interval");
  }
}
