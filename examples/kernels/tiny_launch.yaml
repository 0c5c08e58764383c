# Too little work to be worth a launch. Bound: launch.
source: triad.cl
kernel: triad
sizes: {n: 64}
global: [n]
arguments:
  - {buffer: float, count: n, fill: zero}
  - {buffer: float, count: n}
  - {buffer: float, count: n}
  - {float: 3}
work: {flops: 2*n, bytes: 12*n}
