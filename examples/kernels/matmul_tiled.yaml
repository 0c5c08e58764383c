# A matrix product through tiles in local memory. Bound: local.
source: matmul.cl
kernel: matmul_tiled
defines: {TILE: 16}
sizes: {n: 512}
global: [n, n]
local: [TILE, TILE]
arguments:
  - {buffer: float, count: n*n}
  - {buffer: float, count: n*n}
  - {buffer: float, count: n*n, fill: zero}
  - {int: n}
work: {flops: 2*n^3, bytes: 12*n*n}
