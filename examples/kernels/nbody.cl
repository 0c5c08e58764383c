// The pull of all bodies on each. A body is its position and its mass.
kernel void nbody(global const float* bodies, global float* pulls) {
  const size_t self = get_global_id(0), n = get_global_size(0);
  const float x = bodies[4 * self], y = bodies[4 * self + 1], z = bodies[4 * self + 2];
  float ax = 0, ay = 0, az = 0;
  for (size_t other = 0; other < n; ++other) {
    const float dx = bodies[4 * other] - x, dy = bodies[4 * other + 1] - y, dz = bodies[4 * other + 2] - z;
    const float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 1e-4f);
    const float pull = bodies[4 * other + 3] * inverse * inverse * inverse;
    ax += pull * dx;
    ay += pull * dy;
    az += pull * dz;
  }
  vstore3((float3)(ax, ay, az), self, pulls);
}
