# Long runs of vector multiply-adds. Bound: compute.
source: polynomial.cl
kernel: polynomial
sizes: {n: 2^20, degree: 1024}
global: [n/32]
local: [16]
arguments:
  - {buffer: float, count: n}
  - {int: degree}
work: {flops: 2*degree*n, bytes: 8*n}
