# Exponentials, logarithms and divisions. Bound: compute.
source: options.cl
kernel: options
sizes: {n: 2^21}
global: [n]
arguments:
  - {buffer: float, count: n}
  - {buffer: float, count: n}
  - {buffer: float, count: n, fill: zero}
  - {float: 0.02}
  - {float: 0.3}
work: {flops: 100*n, bytes: 12*n}   # a function counts as about 16 operations
