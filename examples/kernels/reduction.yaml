# One element for each work-item and eight barriers. Bound: local.
source: reduction.cl
kernel: reduction
sizes: {n: 2^22, group: 256}
global: [n]
local: [group]
arguments:
  - {buffer: float, count: n}
  - {buffer: float, count: n/group, fill: zero}
  - {local: float, count: group}
work: {flops: n, bytes: 4*n}
