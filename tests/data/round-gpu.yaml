# An imaginary GPU. Nothing here was measured: the round figures let the models' tests be worked by hand.
format: 1
tool: {name: "clgauge", version: "0.1.0"}
run: {preset: "standard", complete: true}
device: {name: "Imaginary GPU", vendor: "Nobody", type: "gpu", platform: "None", driver: "1"}
reported: {compute_units: 20, max_work_group_size: 768, local_memory_bytes: 49152, global_memory_bytes: 8589934592}
figures:
  compute.fp16.peak: {status: "unsupported", reason: "the device lacks cl_khr_fp16"}
  compute.fp32.peak: {value: 8000, unit: "GFLOP/s", low: 8000, high: 8000, better: "higher"}
  compute.fp64.peak: {value: 250, unit: "GFLOP/s", low: 250, high: 250, better: "higher"}
  compute.int32.peak: {value: 8000, unit: "GOP/s", low: 8000, high: 8000, better: "higher"}
  compute.fp32.best_width: {value: 1, unit: "count", low: 1, high: 1, better: "neither"}
  compute.fp32.scalar_share: {value: 0.95, unit: "x", low: 0.95, high: 0.95, better: "higher"}
  instruction.fp32.fma.latency: {value: 4, unit: "ns", low: 4, high: 4, better: "lower"}
  instruction.fp32.sqrt.rate: {value: 500, unit: "GOP/s", low: 500, high: 500, better: "higher"}
  instruction.fp32.sin.rate: {value: 100, unit: "GOP/s", low: 100, high: 100, better: "higher"}
  instruction.fp32.native_sin.rate: {value: 1000, unit: "GOP/s", low: 1000, high: 1000, better: "higher"}
  memory.global.read: {value: 400, unit: "GB/s", low: 400, high: 400, better: "higher"}
  memory.global.copy: {value: 400, unit: "GB/s", low: 400, high: 400, better: "higher"}
  memory.global.latency: {value: 500, unit: "ns", low: 500, high: 500, better: "lower"}
  memory.global.loads_in_flight: {value: 2000, unit: "count", low: 2000, high: 2000, better: "neither"}
  memory.global.stride_cost: {value: 8, unit: "x", low: 8, high: 8, better: "lower"}
  memory.global.misaligned_cost: {value: 1.02, unit: "x", low: 1.02, high: 1.02, better: "lower"}
  cache.line_size: {value: 128, unit: "B", low: 128, high: 128, better: "neither"}
  cache.1.capacity: {value: 65536, unit: "B", low: 65536, high: 65536, better: "neither"}
  cache.1.latency: {value: 20, unit: "ns", low: 20, high: 20, better: "lower"}
  cache.1.read: {value: 4000, unit: "GB/s", low: 4000, high: 4000, better: "higher"}
  cache.2.capacity: {value: 4194304, unit: "B", low: 4194304, high: 4194304, better: "neither"}
  cache.2.latency: {value: 100, unit: "ns", low: 100, high: 100, better: "lower"}
  cache.2.read: {value: 1600, unit: "GB/s", low: 1600, high: 1600, better: "higher"}
  local.read: {value: 4000, unit: "GB/s", low: 4000, high: 4000, better: "higher"}
  local.banks: {value: 32, unit: "count", low: 32, high: 32, better: "neither"}
  local.conflict_cost: {value: 32, unit: "x", low: 32, high: 32, better: "lower"}
  local.speedup: {value: 2, unit: "x", low: 2, high: 2, better: "higher"}
  barrier.cost: {value: 40, unit: "ns", low: 40, high: 40, better: "lower"}
  branch.lockstep_width: {value: 32, unit: "count", low: 32, high: 32, better: "neither"}
  branch.divergence_cost: {value: 4, unit: "x", low: 4, high: 4, better: "lower"}
  atomic.global.contended: {value: 1, unit: "GOP/s", low: 1, high: 1, better: "higher"}
  atomic.global.spread: {value: 50, unit: "GOP/s", low: 50, high: 50, better: "higher"}
  atomic.local.contended: {value: 20, unit: "GOP/s", low: 20, high: 20, better: "higher"}
  atomic.local.spread: {value: 500, unit: "GOP/s", low: 500, high: 500, better: "higher"}
  occupancy.compute_units: {value: 20, unit: "count", low: 20, high: 20, better: "neither"}
  occupancy.resident_groups: {value: 60, unit: "count", low: 60, high: 60, better: "neither"}
  occupancy.best_group_size: {value: 128, unit: "count", low: 128, high: 128, better: "neither"}
  launch.round_trip: {value: 10000, unit: "ns", low: 10000, high: 10000, better: "lower"}
  launch.rate: {value: 500000, unit: "1/s", low: 500000, high: 500000, better: "higher"}
  transfer.to_device.pageable: {value: 6, unit: "GB/s", low: 6, high: 6, better: "higher"}
  transfer.to_device.pinned: {value: 12, unit: "GB/s", low: 12, high: 12, better: "higher"}
curves: {}
