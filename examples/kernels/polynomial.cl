// Horner's rule at four vectors of points, which makes four independent chains.
kernel void polynomial(global float8* points, int degree) {
  const size_t first = 4 * get_global_id(0);
  float8 x[4], sum[4];
#pragma unroll
  for (int k = 0; k < 4; ++k) sum[k] = x[k] = points[first + k];
  for (int power = 0; power < degree; ++power) {
#pragma unroll
    for (int k = 0; k < 4; ++k) sum[k] = fma(sum[k], x[k], 0.125f);
  }
#pragma unroll
  for (int k = 0; k < 4; ++k) points[first + k] = clamp(sum[k], 0.1f, 0.8f);
}
