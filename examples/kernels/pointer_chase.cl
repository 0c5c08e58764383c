// Each work-item carries on from where its last run ended, so no run finds its path in a cache.
kernel void pointer_chase(global const uint* next, global uint* positions, int steps) {
  uint at = positions[get_global_id(0)];
  for (int step = 0; step < steps; ++step) at = next[at];
  positions[get_global_id(0)] = at;
}
