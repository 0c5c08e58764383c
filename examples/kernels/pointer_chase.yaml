# Every load waits for the one before. Bound: latency.
source: pointer_chase.cl
kernel: pointer_chase
sizes: {nodes: 2^26, n: 256, steps: 2048}
global: [n]
local: [1]
arguments:
  - {buffer: uint, count: nodes, fill: cycle}
  - {buffer: uint, count: n, fill: {random: nodes}}
  - {int: steps}
work: {bytes: 4*n*steps, span: steps, footprint: 4*nodes}
