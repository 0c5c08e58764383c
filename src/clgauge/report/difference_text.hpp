#pragma once

#include <string>

#include "clgauge/report/difference.hpp"
#include "clgauge/report/ink.hpp"

namespace clgauge {

/// With `lists_same`, unchanged figures get a row too; otherwise they are only counted.
std::string difference_text(const Difference& difference, bool lists_same, Ink ink);
std::string difference_markdown(const Difference& difference, bool lists_same);

Node to_node(const Difference& difference);

}  // namespace clgauge
