# Reads a small table over and over. Bound: cache.
source: table_sums.cl
kernel: table_sums
sizes: {rows: 4096, n: 4096}   # rows is a power of two
global: [n]
local: [1]
arguments:
  - {buffer: float8, count: rows}
  - {buffer: float8, count: n, fill: zero}
  - {uint: rows}
work: {flops: 8*rows*n, bytes: 32*rows*n}
