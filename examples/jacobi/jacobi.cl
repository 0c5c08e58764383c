// One sweep of the weighted Jacobi smoother that a multigrid solver runs on Poisson's equation, with zero on the
// boundary. The n x n grid is stored with a row of zeros above and below, and MARGIN zeros on either side.
//
//   WIDTH   points that a work-item updates at once: 1, 2, 4, 8 or 16
//   HALO    1 reads the zeros round the grid; 0 tests for the edges instead
//   TILED   1 stages the group's part of the grid in `tile`

#define MARGIN 16
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#if WIDTH == 1
#define Points float
#define LOAD(address) (*(address))
#define STORE(points, address) (*(address) = (points))
#else
#define Points JOIN(float, WIDTH)
#define LOAD(address) JOIN(vload, WIDTH)(0, address)
#define STORE(points, address) JOIN(vstore, WIDTH)(points, 0, address)
#endif
// A work-item's own points in the grid are aligned, and some compilers split vload and vstore into pieces.
#define OWN(address) (*(global Points*)(address))

// The points at `address`, where those beyond the grid's ends count as zero without being read.
#define LOAD_WITHIN(name, address, first_x)                                                       \
  Points name;                                                                                    \
  if ((first_x) >= 0 && (first_x) + WIDTH <= n) {                                                 \
    name = LOAD(address);                                                                         \
  } else {                                                                                        \
    float each[WIDTH];                                                                            \
    for (int k = 0; k < WIDTH; ++k) each[k] = (first_x) + k >= 0 && (first_x) + k < n ? (address)[k] : 0; \
    name = LOAD(each);                                                                            \
  }

kernel void jacobi(global const float* restrict u, global const float* restrict f, global float* restrict next,
                   local float* tile, int n) {
  const long x = get_global_id(0) * WIDTH, y = get_global_id(1);
  const long pitch = n + 2 * MARGIN;
  const long i = (y + 1) * pitch + MARGIN + x;
#if TILED
  const long column = get_local_id(0), row = get_local_id(1);
  const long step = get_local_size(0) * WIDTH + 2;
  local float* centre = tile + (row + 1) * step + column * WIDTH + 1;
  STORE(OWN(u + i), centre);
  if (row == 0) STORE(OWN(u + i - pitch), centre - step);
  if (row + 1 == get_local_size(1)) STORE(OWN(u + i + pitch), centre + step);
  if (column == 0) centre[-1] = u[i - 1];
  if (column + 1 == get_local_size(0)) centre[WIDTH] = u[i + WIDTH];
  barrier(CLK_LOCAL_MEM_FENCE);
#define COLUMN LOAD
#else
#define COLUMN OWN
  const long step = pitch;
  global const float* centre = u + i;
#endif

#if HALO
  const Points around = LOAD(centre - 1) + LOAD(centre + 1) + COLUMN(centre - step) + COLUMN(centre + step);
#else
#if WIDTH == 1
  const float left = x > 0 ? centre[-1] : 0, right = x + 1 < n ? centre[1] : 0;
#else
  LOAD_WITHIN(left, centre - 1, x - 1)
  LOAD_WITHIN(right, centre + 1, x + 1)
#endif
  const Points above = y > 0 ? COLUMN(centre - step) : 0, below = y + 1 < n ? COLUMN(centre + step) : 0;
  const Points around = left + right + above + below;
#endif
  OWN(next + i) = 0.2f * COLUMN(centre) + 0.2f * (around + OWN(f + i));
}
