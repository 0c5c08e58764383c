#pragma once

#include <string>
#include <vector>

namespace clgauge {

using TextRows = std::vector<std::vector<std::string>>;

/// Left-aligned columns, two spaces apart, with control characters blanked.
std::string align_columns(const TextRows& rows, std::size_t indent = 0);

}  // namespace clgauge
