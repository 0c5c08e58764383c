# All pairs of bodies. Bound: compute.
source: nbody.cl
kernel: nbody
sizes: {n: 4096}
global: [n]
local: [64]
arguments:
  - {buffer: float, count: 4*n}
  - {buffer: float, count: 3*n, fill: zero}
work: {flops: 20*n*n, bytes: 28*n}
