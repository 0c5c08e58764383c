device: gpu
preset: quick
only: [compute, cache.latency]
skip: compute.fp64
budget: 90s
max_memory: 512MiB
force: true
set:
  compute.fp32: {width: [1, 4], form: fma}
  cache.latency.footprint: 4KiB, 1MiB
