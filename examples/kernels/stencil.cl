// One step of heat diffusion on a cube, with seven points.
kernel void stencil(global const float* in, global float* out, int n) {
  const size_t row = n + 2, plane = row * row;
  const size_t i = (get_global_id(2) + 1) * plane + (get_global_id(1) + 1) * row + get_global_id(0) + 1;
  out[i] = 0.4f * in[i] +
           0.1f * (in[i - 1] + in[i + 1] + in[i - row] + in[i + row] + in[i - plane] + in[i + plane]);
}
