#pragma once

#include "clgauge/catalogue/catalogue.hpp"

namespace clgauge {

FigureSpecs compute_figures();
FigureSpecs instruction_figures();
FigureSpecs memory_figures();
FigureSpecs cache_figures();
FigureSpecs address_space_figures();
FigureSpecs execution_figures();
FigureSpecs occupancy_figures();
FigureSpecs host_figures();
FigureSpecs predictor_figures();

/// A figure that is the best row of a curve.
std::function<Figure(const Curves&)> best_of(std::string curve);

}  // namespace clgauge
