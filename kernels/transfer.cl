// Work that touches almost no memory, to run beside a transfer.
kernel void beside_transfer(global uint* out, uint repeats, uint seed, uint multiplier) {
  uint x = ITEM;
  for (uint repeat = 0; repeat < repeats; ++repeat) x = x * multiplier + seed;
  out[ITEM] = x;
}
