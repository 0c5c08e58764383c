format: 1
device: {name: "<script>", driver: "\e[1m"}
figures:
  compute.fp32.peak: {value: 200, unit: "GFLOP/s", low: 190, high: 200, better: "higher"}
  cache.1.capacity: {value: 32768, unit: "B", low: 32768, high: 40960, better: "neither"}
  cache.1.read: {value: 380, unit: "GB/s", low: 300, high: 380, better: "higher"}
  memory.global.read: {status: "failed", reason: "<script>"}
curves:
  cache.latency: {columns: [footprint, latency, low, high], units: [B, ns, ns, ns], rows: [[4096, 1.5, 1.5, 2], [1e6, 90, 90, 99]]}
  local.stride: {columns: [stride, rate], units: [count, GB/s], rows: [[1, 60], [32, 2]]}
