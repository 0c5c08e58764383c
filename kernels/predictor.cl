// Each item reads 64 words in one of several patterns, and does `multiply_adds` on each. Groups wrap round the
// footprint, so any number of them can run. A group's number comes from the global id, which a partial launch keeps.
kernel void KERNEL(global uint* out, global const uint* words, uint mask, uint multiply_adds, uint multiplier,
                   uint seed) {
  const uint group = ITEM / GROUP_SIZE;
  uint sum = seed;
#ifdef PATTERN_staged
  local uint tile[64];
#endif
  for (uint step = 0; step < 64; ++step) {
#if defined(PATTERN_rows)
    const uint index = ITEM * 64 + step;
#elif defined(PATTERN_stencil)
    const uint index = ITEM * 8 + step / 8 * 16384 + step % 8;
#elif defined(PATTERN_columns)
    const uint index = (group * 64 + step) * 1088 + LOCAL_ITEM;
#elif defined(PATTERN_gather)
    const uint index = scramble(ITEM * 64 + step);
#else
    const uint index = (group * 64 + step) * GROUP_SIZE + LOCAL_ITEM;
#endif
#ifdef PATTERN_staged
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[LOCAL_ITEM] = words[index & mask];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint word = tile[(LOCAL_ITEM + 1) % GROUP_SIZE];
#else
    uint word = words[index & mask];
#endif
    for (uint i = 0; i < multiply_adds; ++i) word = word * multiplier + 1;
    sum += word;
  }
  if (ITEM % GROUP_SIZE == 0) out[group & 1023] = sum;
  if (sum == multiplier) out[1024] = sum;  // Keeps the other items' work alive.
}
