// Functions would settle or overflow if fed their own results, so each is followed by a helper multiply-add
// that pulls the value toward `b`. And `b` drifts, so the end value tells whether the loop ran to its end.
kernel void KERNEL(global uint* out, uint repeats, uint seed, float a, float origin) {
#if defined(OP_add) || defined(OP_mul) || defined(OP_subnormal) || defined(OP_fma)
  enum { steps = LIGHT_STEPS };
#else
  enum { steps = HEAVY_STEPS };
#endif
  typedef VECTOR(float) Vector;
  const float drift = as_float((clz(repeats) + 127 - 33) << 23);
  const float growth = 1 + drift * 4 / steps;
  float b = 0.5f + (seed & 15) / 64.0f;
  Vector x[CHAINS];
  VECTOR(uint) witness = 0;
  UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
    x[chain] = origin * VECTOR(convert_float)(16 + ((scramble(ITEM + seed) + chain + LANES) & 15));
  }

  for (uint repeat = 0; repeat < repeats; ++repeat, b += drift) {
    UNROLLED for (int i = 0; i < steps * CHAINS; ++i) {
      const Vector v = x[i % CHAINS];
#if WITNESS && WIDTH * CHAINS == 1 && (defined(OP_add) || defined(OP_mul) || defined(OP_subnormal))
      // Intel's CPU compiler merges a scalar chain's steps unless each value is used. A CPU does this for free.
      witness |= as_uint(v);
#endif
      x[i % CHAINS] =
#if defined(OP_add)
          v + b;
#elif defined(OP_mul) || defined(OP_subnormal)
          v * growth;
#elif defined(OP_fma)
          fma(v, (Vector)a, (Vector)b);
#elif defined(OP_helper)
          v * a + b;
#elif defined(OP_divide)
          (a / v) * a + b;
#elif defined(OP_native_divide)
          native_divide((Vector)a, v) * a + b;
#elif defined(OP_powr) || defined(OP_native_powr)
          OP(v, (Vector)b) * a + b;
#else
          OP(v) * a + b;
#endif
    }
  }

  Vector sum = 0;
  UNROLLED for (int chain = 0; chain < CHAINS; ++chain) sum += x[chain];
  out[ITEM] = as_uint(LANE_SUM(sum) + b) + LANE_SUM(witness >> 31);  // No value is negative.
}
