#pragma once

#include "clgauge/model/tuning_rows.hpp"

namespace clgauge {

// Each takes one configuration with its result, and adds it as a row.

void read_cache_entry(JsonStream& json, TuningRows& rows, Times times);
void read_t4_result(JsonStream& json, TuningRows& rows, Times times);

}  // namespace clgauge
