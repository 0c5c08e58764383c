source: k.cl
kernel: k
options: -cl-mad-enable
defines: {TILE: 16, REAL: float, HALF: TILE/2}
sizes: {m: "max(n, 3) % 7 + 1", n: 2^6}
global: [n, ceil(n/TILE)*TILE]
local: [TILE, 1]
arguments:
  - {buffer: float4, count: n*n, fill: index}
  - {buffer: uint, count: n, fill: cycle}
  - {buffer: half, count: m, fill: {random: 9}}
  - {buffer: char, count: m, fill: {file: data.bin}}
  - {local: double, count: TILE}
  - {long: -n}
work: {flops: 4*n*n, bytes: 8*n, type: float, span: n, footprint: 1e6}
