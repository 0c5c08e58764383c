// One work-item in eight, picked by its data, loops sixty-four times as long as the rest.
kernel void divergent_loop(global const float* in, global float* out, int trips) {
  const size_t i = get_global_id(0);
  const int own_trips = in[i] < 0.125f ? 64 * trips : trips;
  float x = in[i];
  for (int trip = 0; trip < own_trips; ++trip) x = x * 0.99f + 0.01f;
  out[i] = x;
}
