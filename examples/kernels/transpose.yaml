# Reads rows and writes columns. Bound: memory.
source: transpose.cl
kernel: transpose
sizes: {n: 4800}
global: [n, n]
local: [16, 16]
arguments:
  - {buffer: float, count: n*n}
  - {buffer: float, count: n*n, fill: zero}
  - {int: n}
work: {flops: 0, bytes: 8*n*n}
