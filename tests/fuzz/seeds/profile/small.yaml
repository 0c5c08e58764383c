format: 1
run: {complete: true, seconds: 1.5, figure_count: 3, curve_count: 3}
device: &device {name: "Made \xe9 up", driver: 1.20}
later: [*device, ~, 1e20]
figures:
  launch.rate: {value: 5, unit: "1/s", low: 4, high: 6, better: "higher", at: {arguments: 1}}
  compute.fp16.peak: {status: "unsupported", reason: "no"}
  word: {value: true}
curves:
  branch: {columns: [run, time], units: [count, ns], parameters: {paths: 4, group_size: 4}, rows: [[1, 8], [2, 4], [4, 2]]}
  cache.line: {columns: [stride, latency], units: [B, ns], parameters: {footprint: 9}, rows: [[32, 4], [64, 4], [128, 1]]}
  cache.latency: {columns: [footprint, latency], units: [B, ns], parameters: {stride: 64, beyond_caches: 64}, rows: [[1, 1], [2, 1], [4, 1], [8, 1], [16, 9], [32, 9], [64, 9], [128, 9]]}
