# A 3-D stencil on a grid that no cache holds. Bound: memory.
source: stencil.cl
kernel: stencil
sizes: {n: 320}
global: [n, n, n]
arguments:
  - {buffer: float, count: (n+2)^3}
  - {buffer: float, count: (n+2)^3, fill: zero}
  - {int: n}
work: {flops: 8*n^3, bytes: 8*n^3}
