#pragma once

#include "clgauge/measure/sweep.hpp"

namespace clgauge {

/// If this process was started as a worker, answers its parent's requests and exits. Call it first in `main`.
void serve_if_worker(int argc, const char* const* argv);

Recording recording_from_node(const Node& node);

}  // namespace clgauge
