// Every value is read and written in each turn of the loop, so all of them must stay live.
kernel void KERNEL(global uint* out, uint repeats, uint seed, uint multiplier) {
  enum { steps = (127 + VALUES) / VALUES };
  uint x[VALUES];
  const uint start = scramble(ITEM + seed);
  UNROLLED for (uint i = 0; i < VALUES; ++i) x[i] = start ^ (i * 0x9E3779B1u);
  for (uint repeat = 0; repeat < repeats; ++repeat) {
    UNROLLED for (int i = 0; i < steps * VALUES; ++i) x[i % VALUES] = x[i % VALUES] * multiplier + x[(i + 1) % VALUES];
  }
  uint sum = 0;
  UNROLLED for (int i = 0; i < VALUES; ++i) sum += x[i];
  out[ITEM] = sum;
}
