// A sparse matrix with the same number of entries in every row, times a vector.
kernel void sparse_gather(global const float* entries, global const uint* columns, global const float* x,
                          global float* y) {
  const size_t row = get_global_id(0);
  float sum = 0;
  for (size_t k = row * PER_ROW; k < (row + 1) * PER_ROW; ++k) sum += entries[k] * x[columns[k]];
  y[row] = sum;
}
