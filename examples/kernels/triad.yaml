# Streams three arrays that no cache holds. Bound: memory.
source: triad.cl
kernel: triad
sizes: {n: 2^25}
global: [n]
arguments:
  - {buffer: float, count: n, fill: zero}
  - {buffer: float, count: n}
  - {buffer: float, count: n}
  - {float: 3}
work: {flops: 2*n, bytes: 12*n}
