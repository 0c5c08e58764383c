#include <fmt/core.h>

#include "clgauge/catalogue/families.hpp"

namespace clgauge {
namespace {

FigureSpec peak(const std::string& type, const char* unit, std::string_view words) {
  const std::string probe = "compute." + type;
  return {probe + ".peak",
          probe,
          unit,
          Better::higher,
          fmt::format("The highest multiply-add rate on {}; a multiply-add is two operations.", words),
          best_of(probe + ".peak")};
}

FigureSpec matrix(const std::string& type, const char* unit) {
  return {"compute." + type + ".matrix",
          "compute.matrix",
          unit,
          Better::higher,
          fmt::format("The rate of the matrix units on {} inputs, by the route named in `at`.", type),
          best_of("compute.matrix." + type)};
}

Figure scalar_share(const Curves& curves) {
  const Reading scalar = table(curves, "compute.shape.scalar").best();
  const Reading vector = table(curves, "compute.shape.width").best();
  return ratio_of(scalar, scalar.result.value > vector.result.value ? scalar : vector, scalar);
}

/// Where the bandwidth roof meets the compute roof.
Figure ridge(const Curves& curves) {
  const std::vector<Reading> rows = table(curves, "roofline").by("multiply_adds");
  const auto intensity = [](const Reading& row) { return row.number("multiply_adds") * 2 / 4; };
  if (rows.size() < 3) inconclusive("too few intensities were measured");
  if (rows.front().number("footprint") < rows.front().number("beyond_caches"))
    inconclusive("memory was not reached");
  const Reading top = table(curves, "roofline").best();
  const Estimate bandwidth = scaled(rows.front().result, 1 / intensity(rows.front()));
  const Estimate meeting = ratio(top.result, bandwidth);
  if (meeting.value * 2 > intensity(rows.back()))
    inconclusive("the rate is still rising at the highest intensity");
  return figure_of(meeting);
}

}  // namespace

FigureSpecs compute_figures() {
  return {
      peak("fp32", "GFLOP/s", "`float`"),
      peak("fp64", "GFLOP/s", "`double`"),
      peak("int32", "GOP/s", "32-bit integers"),
      peak("fp16", "GFLOP/s", "`half`"),
      peak("int8", "GOP/s", "8-bit integers"),
      peak("int16", "GOP/s", "16-bit integers"),
      peak("int64", "GOP/s", "64-bit integers"),
      {"compute.int8.dot", "compute.dot", "GOP/s", Better::higher,
       "The rate of packed dot products of four bytes, each eight operations, by the route named in `at`.",
       best_of("compute.dot.int8")},
      matrix("fp16", "GFLOP/s"),
      matrix("bf16", "GFLOP/s"),
      matrix("int8", "GOP/s"),
      {"compute.fp32.best_width", "compute.shape", "count", Better::neither,
       "The narrowest vector that comes within 10% of the best.",
       [](const Curves& curves) {
         return least_reaching(table(curves, "compute.shape.width"), "width", 0.9);
       }},
      {"compute.fp32.chains_to_saturate", "compute.shape", "count", Better::neither,
       "The fewest independent chains in a work-item that come within 10% of the best.",
       [](const Curves& curves) {
         return least_reaching(table(curves, "compute.shape.chains"), "chains", 0.9);
       }},
      {"compute.fp32.scalar_share", "compute.shape", "x", Better::higher,
       "What plain scalar `a*b+c` reaches, as a share of the best. Near 1, the compiler spreads work-items "
       "over lanes.",
       scalar_share},
      {"roofline.ridge", "roofline", "x", Better::neither,
       "The operations for each byte read from memory at which a kernel turns from memory-bound to "
       "compute-bound.",
       ridge},
  };
}

}  // namespace clgauge
