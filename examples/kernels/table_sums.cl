// Every work-item adds up the whole table, starting at its own row.
kernel void table_sums(global const float8* table, global float8* sums, uint rows) {
  const uint item = get_global_id(0);
  float8 a = 0, b = 0, c = 0, d = 0;
  for (uint step = 0; step < rows; step += 4) {
    const size_t row = (4 * item + step) & (rows - 1);
    a += table[row];
    b += table[row + 1];
    c += table[row + 2];
    d += table[row + 3];
  }
  sums[item] = (a + b) + (c + d);
}
