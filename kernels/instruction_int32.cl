// Sums and products feed each other in pairs, which a compiler cannot shorten. Odd factors never decay to zero.
kernel void KERNEL(global uint* out, uint repeats, uint seed) {
  typedef VECTOR(uint) Vector;
  Vector x[CHAINS];
  Vector y[CHAINS];
  UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
    x[chain] = (scramble(ITEM + seed + chain) + 2 * LANES) | 1;
    y[chain] = (x[chain] >> 7) | 1;
  }

  for (uint repeat = 0; repeat < repeats; ++repeat) {
#ifdef OP_div
    const uint dividend = (seed | 0x40000000u) - repeat;
    UNROLLED for (int i = 0; i < HEAVY_STEPS * CHAINS; ++i) y[i % CHAINS] = dividend / y[i % CHAINS] + (repeat % 256 + 1);
#else
    UNROLLED for (int i = 0; i < LIGHT_STEPS / 2 * CHAINS; ++i) {
#ifdef OP_add
      x[i % CHAINS] += y[i % CHAINS];
      y[i % CHAINS] += x[i % CHAINS];
#else
      x[i % CHAINS] *= y[i % CHAINS];
      y[i % CHAINS] *= x[i % CHAINS];
#endif
    }
#endif
  }

  Vector sum = 0;
  UNROLLED for (int chain = 0; chain < CHAINS; ++chain) sum += y[chain];
  out[ITEM] = LANE_SUM(sum);
}
