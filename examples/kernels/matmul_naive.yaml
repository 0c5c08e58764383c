# The textbook matrix product, which walks down the columns of one matrix.
source: matmul.cl
kernel: matmul_naive
sizes: {n: 512}
global: [n, n]
local: [16, 16]
arguments:
  - {buffer: float, count: n*n}
  - {buffer: float, count: n*n}
  - {buffer: float, count: n*n, fill: zero}
  - {int: n}
work: {flops: 2*n^3, bytes: 12*n*n}
