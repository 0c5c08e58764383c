# Counts bytes into 256 shared bins. Bound: atomic.
source: histogram.cl
kernel: histogram
sizes: {n: 2^22}
global: [n]
local: [256]
arguments:
  - {buffer: uchar, count: n}
  - {buffer: uint, count: 256, fill: zero}
work: {flops: n, bytes: n, type: int}
