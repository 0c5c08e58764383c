#define JOIN(a, b) a##b
#if defined(X) || 2 > 1
typedef struct { float p, q; } Pair;
#endif
float twice(Pair* v) { return v->p * 2 + sqrt(v->q); }
kernel void k(global float* a, int n) {
  local JOIN(float, 4) t[4][2];
  const int i = get_global_id(0);
  Pair v = {a[i], 1};
  float w[2] = {0, 1};
  for (int j = 0; j < n; ++j) w[j % 2] += i > 3 ? twice(&v) : a[j & 63];
  t[i / 2][i % 2].xy = vload2(i, a);
  barrier(CLK_LOCAL_MEM_FENCE);
  switch (i) { case 1: atomic_inc((global int*)a); break; default: a[i] = dot(t[0][1], (float4)(w[0], 1, 2, 3)); }
}
