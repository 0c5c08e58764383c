// An index known only at run time keeps the array out of plain registers.
kernel void KERNEL(global uint* out, uint repeats, uint seed, uint shift) {
  VECTOR(uint) table[32];
  for (uint i = 0; i < 32; ++i) table[i] = scramble(i + ITEM + seed) + LANES;
  SUM_WINDOWS(out[ITEM], table, 0, 15, 0)
}
