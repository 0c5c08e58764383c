# Gathers from random places in a long vector. Bound: latency.
source: sparse_gather.cl
kernel: sparse_gather
defines: {PER_ROW: 16}
sizes: {rows: 2^18, columns: 2^25}
global: [rows]
local: [64]
arguments:
  - {buffer: float, count: rows*PER_ROW}
  - {buffer: uint, count: rows*PER_ROW, fill: {random: columns}}
  - {buffer: float, count: columns}
  - {buffer: float, count: rows, fill: zero}
work: {flops: 2*rows*PER_ROW, bytes: 12*rows*PER_ROW + 4*rows}
