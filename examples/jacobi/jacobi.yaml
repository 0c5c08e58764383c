# The Jacobi smoother, as the textbook writes it. study.py chooses its options for a device.
source: jacobi.cl
kernel: jacobi
defines: {WIDTH: 1, HALO: 0, TILED: 0}
sizes: {n: 4096, columns: 16, rows: 16}
global: [n/WIDTH, n]
local: [columns, rows]
arguments:
  - {buffer: float, count: (n+2)*(n+32)}
  - {buffer: float, count: (n+2)*(n+32)}
  - {buffer: float, count: (n+2)*(n+32), fill: zero}
  - {local: float, count: "TILED ? (columns*WIDTH+2) * (rows+2) : 1"}
  - {int: n}
work: {flops: 7*n*n, bytes: 12*n*n}
