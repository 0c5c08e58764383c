// A four-point stencil over an n x n grid; `in` has an extra row above and below.
// The tuner defines vector_width, and rows: how many rows one work-item does.

#define PASTE(a, b) a##b
#define SIZED(name, width) PASTE(name, width)
#if vector_width == 1
#define LOAD(p) (*(p))
#define STORE(v, p) (*(p) = (v))
#else
#define LOAD(p) SIZED(vload, vector_width)(0, p)
#define STORE(v, p) SIZED(vstore, vector_width)(v, 0, p)
#endif

// Kernel Tuner tells OpenCL by the spelling __kernel.
__kernel void stencil(global float* restrict out, global const float* restrict in, int n) {
  const int x = get_global_id(0) * vector_width;
  const int top = get_global_id(1) * rows;
  if (x + vector_width > n || top + rows > n) return;
  for (int row = 0; row < rows; ++row) {
    const int i = (top + row) * n + x;
    global const float* centre = in + i + n;
    STORE(0.25f * (LOAD(centre - n) + LOAD(centre - 1) + LOAD(centre + 1) + LOAD(centre + n)), out + i);
  }
}
