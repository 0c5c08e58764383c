format: 1
tool:
  name: "clgauge"
  version: "0.1.0"
run:
  started: "2026-12-25T19:14:46Z"
  seconds: 69.4
  preset: "standard"
  timer: "event"
  complete: true
  fit_for_decisions: true
  figure_count: 133
  curve_count: 127
device:
  name: "pthread-haswell-AMD EPYC"
  vendor: "AuthenticAMD"
  type: "cpu"
  platform: "Portable Computing Language"
  driver: "3.1+debian"
reported:
  version: "OpenCL 3.0 PoCL HSTR: pthread-x86_64-pc-linux-gnu-haswell"
  opencl_c_version: "OpenCL C 1.2 PoCL"
  compute_units: 2
  max_clock_frequency: 2445
  max_work_group_size: 4096
  max_work_item_sizes: [4096, 4096, 4096]
  local_memory_bytes: 524288
  local_memory_type: "global"
  global_memory_bytes: 23126052864
  global_memory_cache_bytes: 33554432
  global_memory_cacheline_bytes: 64
  max_memory_allocation_bytes: 8589934592
  max_constant_buffer_bytes: 524288
  native_vector_width_float: 8
  preferred_vector_width_float: 8
  profiling_timer_resolution: 1
  single_fp_denorm: true
  host_unified_memory: true
  image_support: true
  profile: "FULL_PROFILE"
  extensions: ["cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics", "cl_khr_local_int32_extended_atomics", "cl_khr_3d_image_writes", "cl_khr_command_buffer", "cl_khr_spir", "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics", "cl_khr_fp64"]
figures:
  atomic.global.contended: {value: 0.1014, unit: "GOP/s", low: 0.06974, high: 0.1014, better: "higher", at: {space: "global", pattern: "contended", group_size: 64}}
  atomic.global.spread: {value: 0.7371, unit: "GOP/s", low: 0.6722, high: 0.7371, better: "higher", at: {space: "global", pattern: "spread", group_size: 64}}
  atomic.local.contended: {value: 0.6923, unit: "GOP/s", low: 0.6838, high: 0.6923, better: "higher", at: {space: "local", pattern: "contended", group_size: 64}}
  atomic.local.spread: {value: 0.6946, unit: "GOP/s", low: 0.6171, high: 0.6946, better: "higher", at: {space: "local", pattern: "spread", group_size: 64}}
  barrier.cost: {value: 250.6, unit: "ns", low: 250.6, high: 258, better: "lower", at: {group_size: 256}}
  branch.divergence_cost: {value: 1, unit: "x", low: 0.8621, high: 1.013, better: "lower", at: {group_size: 256, run: 1, paths: 4}}
  branch.lockstep_width: {value: 1, unit: "count", low: 1, high: 1, better: "neither"}
  cache.1.capacity: {value: 35541, unit: "B", low: 32768, high: 41216, better: "neither"}
  cache.1.latency: {value: 1.537, unit: "ns", low: 1.537, high: 1.592, better: "lower"}
  cache.1.read: {value: 382.8, unit: "GB/s", low: 309.5, high: 382.8, better: "higher", at: {width: 8, group_size: 1, footprint: 4096}}
  cache.1.usable: {value: 32768, unit: "B", low: 32768, high: 35541, better: "neither"}
  cache.2.capacity: {value: 566119, unit: "B", low: 467200, high: 1321216, better: "neither"}
  cache.2.latency: {value: 4.005, unit: "ns", low: 4.005, high: 4.239, better: "lower"}
  cache.2.read: {value: 181.2, unit: "GB/s", low: 151.3, high: 181.2, better: "higher", at: {width: 8, group_size: 1, footprint: 262144}}
  cache.2.usable: {value: 467200, unit: "B", low: 467200, high: 566119, better: "neither"}
  cache.3.capacity: {value: 8399128, unit: "B", low: 5931520, high: 14946816, better: "neither"}
  cache.3.latency: {value: 17.42, unit: "ns", low: 17.42, high: 30.61, better: "lower"}
  cache.3.read: {value: 149.4, unit: "GB/s", low: 128.9, high: 149.4, better: "higher", at: {width: 8, group_size: 1, footprint: 4194304}}
  cache.3.usable: {value: 5931520, unit: "B", low: 5931520, high: 8399128, better: "neither"}
  cache.last.capacity: {value: 8399128, unit: "B", low: 5931520, high: 14946816, better: "neither"}
  cache.levels: {value: 3, unit: "count", low: 3, high: 3, better: "neither"}
  cache.line_size: {value: 64, unit: "B", low: 64, high: 64, better: "neither"}
  compile.time: {value: 277400000, unit: "ns", low: 277400000, high: 426600000, better: "lower", at: {statements: 16}}
  compute.bf16.matrix: {status: "unsupported", reason: "the device offers no matrix instructions"}
  compute.fp16.matrix: {status: "unsupported", reason: "the device offers no matrix instructions"}
  compute.fp16.peak: {status: "unsupported", reason: "the device lacks cl_khr_fp16"}
  compute.fp32.best_width: {value: 8, unit: "count", low: 8, high: 8, better: "neither", at: {form: "fma", chains: 12, group_size: 64, width: 8}}
  compute.fp32.chains_to_saturate: {value: 8, unit: "count", low: 8, high: 8, better: "neither", at: {form: "fma", width: 8, group_size: 64, chains: 8}}
  compute.fp32.peak: {value: 200.9, unit: "GFLOP/s", low: 187, high: 200.9, better: "higher", at: {form: "fma", width: 8, chains: 12, group_size: 64}}
  compute.fp32.scalar_share: {value: 0.06432, unit: "x", low: 0.06381, high: 0.07136, better: "higher", at: {form: "plain", width: 1, chains: 4, group_size: 256}}
  compute.fp64.peak: {value: 100.7, unit: "GFLOP/s", low: 90.76, high: 100.7, better: "higher", at: {width: 4, chains: 12, form: "plain", group_size: 1}}
  compute.int16.peak: {value: 315.1, unit: "GOP/s", low: 297.5, high: 315.1, better: "higher", at: {form: "plain", width: 16, chains: 12, group_size: 1}}
  compute.int32.peak: {value: 150.7, unit: "GOP/s", low: 143.2, high: 150.7, better: "higher", at: {form: "plain", width: 8, chains: 12, group_size: 1}}
  compute.int64.peak: {value: 21.59, unit: "GOP/s", low: 20.04, high: 21.59, better: "higher", at: {form: "plain", width: 4, group_size: 1, chains: 8}}
  compute.int8.dot: {status: "unsupported", reason: "the device offers no packed dot product"}
  compute.int8.matrix: {status: "unsupported", reason: "the device offers no matrix instructions"}
  compute.int8.peak: {value: 140.8, unit: "GOP/s", low: 133.8, high: 140.8, better: "higher", at: {form: "plain", width: 8, chains: 12, group_size: 1}}
  constant.capacity: {value: 36807, unit: "B", low: 24576, high: 40960, better: "neither"}
  constant.divergent_cost: {value: 1.219, unit: "x", low: 0.9503, high: 1.269, better: "lower", at: {width: 1, group_size: 256, footprint: 1024, test: "divergent"}}
  constant.latency: {value: 1.56, unit: "ns", low: 1.56, high: 1.638, better: "lower", at: {test: "latency", width: 1, group_size: 256, footprint: 256}}
  constant.read: {value: 306.7, unit: "GB/s", low: 251.1, high: 306.7, better: "higher", at: {test: "uniform", group_size: 1, footprint: 1024, width: 16}}
  image.latency: {value: 7.693, unit: "ns", low: 7.693, high: 10.58, better: "lower", at: {test: "latency", direction: "rows", side: 8, group_size: 1}}
  image.read: {value: 3.162, unit: "GB/s", low: 2.692, high: 3.162, better: "higher", at: {group_size: 1, test: "image", direction: "rows", side: 32}}
  instruction.fp32.add.latency: {value: 0.9257, unit: "ns", low: 0.9257, high: 0.9815, better: "lower", at: {op: "add", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.add.rate: {value: 90.56, unit: "GOP/s", low: 88.41, high: 90.56, better: "higher", at: {op: "add", test: "rate", width: 8, chains: 8, group_size: 1}}
  instruction.fp32.cos.latency: {value: 41.06, unit: "ns", low: 41.05, high: 42.16, better: "lower", at: {op: "cos", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.cos.rate: {value: 0.6103, unit: "GOP/s", low: 0.5575, high: 0.6103, better: "higher", at: {op: "cos", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.divide.latency: {value: 3.281, unit: "ns", low: 3.269, high: 3.399, better: "lower", at: {op: "divide", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.divide.rate: {value: 12.79, unit: "GOP/s", low: 11.72, high: 12.79, better: "higher", at: {op: "divide", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.exp.latency: {value: 22.89, unit: "ns", low: 22.87, high: 23.66, better: "lower", at: {op: "exp", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.exp.rate: {value: 2.937, unit: "GOP/s", low: 2.806, high: 2.937, better: "higher", at: {op: "exp", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.fma.latency: {value: 1.239, unit: "ns", low: 1.239, high: 1.285, better: "lower", at: {op: "fma", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.fma.rate: {value: 90.63, unit: "GOP/s", low: 87.74, high: 90.63, better: "higher", at: {op: "fma", test: "rate", width: 8, chains: 8, group_size: 1}}
  instruction.fp32.log.latency: {value: 27.2, unit: "ns", low: 27.18, high: 29, better: "lower", at: {op: "log", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.log.rate: {value: 1.657, unit: "GOP/s", low: 1.448, high: 1.657, better: "higher", at: {op: "log", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.mul.latency: {value: 0.9254, unit: "ns", low: 0.9254, high: 0.9379, better: "lower", at: {op: "mul", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.mul.rate: {value: 103.2, unit: "GOP/s", low: 99.32, high: 103.2, better: "higher", at: {op: "mul", test: "rate", width: 8, chains: 8, group_size: 1}}
  instruction.fp32.native_cos.latency: {value: 22.93, unit: "ns", low: 22.91, high: 24.09, better: "lower", at: {op: "native_cos", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_cos.rate: {value: 2.551, unit: "GOP/s", low: 2.468, high: 2.551, better: "higher", at: {op: "native_cos", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_divide.latency: {value: 3.203, unit: "ns", low: 3.191, high: 3.397, better: "lower", at: {op: "native_divide", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_divide.rate: {value: 13.02, unit: "GOP/s", low: 12.69, high: 13.02, better: "higher", at: {op: "native_divide", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_exp.latency: {value: 21.96, unit: "ns", low: 21.94, high: 22.04, better: "lower", at: {op: "native_exp", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_exp.rate: {value: 2.997, unit: "GOP/s", low: 2.782, high: 2.997, better: "higher", at: {op: "native_exp", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_log.latency: {value: 27.32, unit: "ns", low: 27.31, high: 28.57, better: "lower", at: {op: "native_log", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_log.rate: {value: 1.586, unit: "GOP/s", low: 1.432, high: 1.586, better: "higher", at: {op: "native_log", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_powr.latency: {value: 150.4, unit: "ns", low: 150.4, high: 162.3, better: "lower", at: {op: "native_powr", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_powr.rate: {value: 0.1094, unit: "GOP/s", low: 0.1085, high: 0.1094, better: "higher", at: {op: "native_powr", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_rsqrt.latency: {value: 7.808, unit: "ns", low: 7.796, high: 8.013, better: "lower", at: {op: "native_rsqrt", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_rsqrt.rate: {value: 5.729, unit: "GOP/s", low: 5.655, high: 5.729, better: "higher", at: {op: "native_rsqrt", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_sin.latency: {value: 19.18, unit: "ns", low: 19.16, high: 19.82, better: "lower", at: {op: "native_sin", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_sin.rate: {value: 3.16, unit: "GOP/s", low: 2.678, high: 3.16, better: "higher", at: {op: "native_sin", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_sqrt.latency: {value: 4.564, unit: "ns", low: 4.552, high: 4.828, better: "lower", at: {op: "native_sqrt", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_sqrt.rate: {value: 10.31, unit: "GOP/s", low: 10.06, high: 10.31, better: "higher", at: {op: "native_sqrt", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.native_tan.latency: {value: 23.23, unit: "ns", low: 23.22, high: 23.84, better: "lower", at: {op: "native_tan", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.native_tan.rate: {value: 2.176, unit: "GOP/s", low: 2.02, high: 2.176, better: "higher", at: {op: "native_tan", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.powr.latency: {value: 162.3, unit: "ns", low: 162.3, high: 164.9, better: "lower", at: {op: "powr", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.powr.rate: {value: 0.1138, unit: "GOP/s", low: 0.1088, high: 0.1138, better: "higher", at: {op: "powr", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.rsqrt.latency: {value: 7.838, unit: "ns", low: 7.826, high: 8.327, better: "lower", at: {op: "rsqrt", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.rsqrt.rate: {value: 5.642, unit: "GOP/s", low: 5.22, high: 5.642, better: "higher", at: {op: "rsqrt", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.sin.latency: {value: 41.13, unit: "ns", low: 41.12, high: 41.88, better: "lower", at: {op: "sin", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.sin.rate: {value: 0.5878, unit: "GOP/s", low: 0.5369, high: 0.5878, better: "higher", at: {op: "sin", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.sqrt.latency: {value: 4.619, unit: "ns", low: 4.607, high: 4.859, better: "lower", at: {op: "sqrt", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.sqrt.rate: {value: 10.11, unit: "GOP/s", low: 9.686, high: 10.11, better: "higher", at: {op: "sqrt", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.fp32.subnormal_cost: {value: 1.337, unit: "x", low: 1.319, high: 1.59, better: "lower", at: {op: "subnormal", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.tan.latency: {value: 46.91, unit: "ns", low: 46.89, high: 48.41, better: "lower", at: {op: "tan", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.fp32.tan.rate: {value: 0.5388, unit: "GOP/s", low: 0.5053, high: 0.5388, better: "higher", at: {op: "tan", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.int32.add.latency: {value: 0.3091, unit: "ns", low: 0.3091, high: 0.3162, better: "lower", at: {op: "add", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.int32.add.rate: {value: 179.7, unit: "GOP/s", low: 149.2, high: 179.7, better: "higher", at: {op: "add", test: "rate", width: 8, chains: 8, group_size: 1}}
  instruction.int32.div.latency: {value: 3.401, unit: "ns", low: 3.394, high: 3.568, better: "lower", at: {op: "div", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.int32.div.rate: {value: 1.058, unit: "GOP/s", low: 1.04, high: 1.058, better: "higher", at: {op: "div", test: "rate", width: 8, chains: 4, group_size: 1}}
  instruction.int32.mul.latency: {value: 0.9314, unit: "ns", low: 0.9314, high: 0.937, better: "lower", at: {op: "mul", test: "latency", width: 1, chains: 1, group_size: 1}}
  instruction.int32.mul.rate: {value: 102, unit: "GOP/s", low: 98.56, high: 102, better: "higher", at: {op: "mul", test: "rate", width: 8, chains: 8, group_size: 1}}
  launch.latency: {value: 24740, unit: "ns", low: 24740, high: 34500, better: "lower", at: {test: "latency", arguments: 1}}
  launch.rate: {value: 266500, unit: "1/s", low: 231600, high: 266500, better: "higher", at: {test: "rate", arguments: 1}}
  launch.round_trip: {value: 35520, unit: "ns", low: 35520, high: 44860, better: "lower", at: {test: "round_trip", arguments: 1}}
  local.banks: {status: "inconclusive", reason: "the cost does not follow a pattern of banks"}
  local.conflict_cost: {value: 1.108, unit: "x", low: 0.8775, high: 1.198, better: "lower", at: {test: "read", width: 1, group_size: 256, stride: 32}}
  local.latency: {value: 1.597, unit: "ns", low: 1.597, high: 1.635, better: "lower", at: {test: "latency", width: 1, group_size: 256, stride: 1}}
  local.read: {value: 353.6, unit: "GB/s", low: 290.9, high: 353.6, better: "higher", at: {test: "read", group_size: 1, stride: 1, width: 16}}
  local.speedup: {value: 0.5111, unit: "x", low: 0.3479, high: 0.5734, better: "higher", at: {width: 1, group_size: 256, stride: 1, test: "staged"}}
  memory.global.copy: {value: 28.39, unit: "GB/s", low: 24.78, high: 28.39, better: "higher", at: {op: "copy", width: 8, group_size: 1, layout: "block", steps: 4096, footprint: 805306368}}
  memory.global.fetch_size: {value: 64, unit: "B", low: 64, high: 64, better: "neither"}
  memory.global.latency: {value: 143.4, unit: "ns", low: 143.4, high: 170.8, better: "lower", at: {stride: 128, footprint: 805306368}}
  memory.global.loaded_latency: {value: 163.2, unit: "ns", low: 163.2, high: 226.8, better: "lower", at: {test: "loaded", chains: 1, items: 1, stride: 128, footprint: 805306368}}
  memory.global.loads_in_flight: {value: 38, unit: "count", low: 25, high: 41, better: "higher", at: {test: "chases", stride: 128, footprint: 805306368, chains: 32, items: 2}}
  memory.global.misaligned_cost: {value: 1.212, unit: "x", low: 0.9623, high: 1.215, better: "lower", at: {test: "offset", stride: 4, group_size: 1, footprint: 805306368, offset: 4}}
  memory.global.random_cost: {value: 34.55, unit: "x", low: 29.6, high: 42.51, better: "lower", at: {test: "gather", stride: 4, offset: 0, group_size: 1, footprint: 805306368}}
  memory.global.read: {value: 37.11, unit: "GB/s", low: 29.24, high: 37.11, better: "higher", at: {op: "read", width: 8, group_size: 1, layout: "adjacent", steps: 4096, footprint: 805306368}}
  memory.global.stride_cost: {value: 10.37, unit: "x", low: 8.879, high: 15.44, better: "lower", at: {test: "stride", offset: 0, group_size: 1, footprint: 805306368, stride: 128}}
  memory.global.triad: {value: 25.5, unit: "GB/s", low: 23.05, high: 25.5, better: "higher", at: {op: "triad", width: 8, group_size: 1, layout: "block", steps: 4096, footprint: 805306368}}
  memory.global.write: {value: 25.65, unit: "GB/s", low: 19.33, high: 25.65, better: "higher", at: {op: "write", width: 8, group_size: 1, layout: "block", steps: 1024, footprint: 805306368}}
  occupancy.best_group_size: {value: 32, unit: "count", low: 32, high: 32, better: "neither", at: {test: "group_size", groups: 1, local_memory: 0, group_size: 32}}
  occupancy.compute_units: {value: 2, unit: "count", low: 2, high: 2, better: "neither", at: {test: "units", group_size: 256, local_memory: 0, groups: 2}}
  occupancy.items_to_saturate: {value: 64, unit: "count", low: 64, high: 64, better: "neither", at: {test: "saturation", group_size: 32, local_memory: 0, groups: 2}}
  occupancy.resident_groups: {value: 2, unit: "count", low: 2, high: 2, better: "neither", at: {test: "resident", group_size: 256, local_memory: 0, groups: 2}}
  private.read: {value: 286.4, unit: "GB/s", low: 243.5, high: 286.4, better: "higher", at: {width: 8, group_size: 1}}
  registers.spill_point: {status: "inconclusive", reason: "the rate does not halve at one clear number of live values"}
  roofline.ridge: {value: 6.312, unit: "x", low: 6.025, high: 6.969, better: "neither"}
  stability.clock: {status: "unsupported", reason: "the device offers kernels no counter of its clock cycles"}
  stability.drift: {value: 1.035, unit: "x", low: 1.016, high: 1.125, better: "lower"}
  subgroup.reduce: {status: "unsupported", reason: "the device has no sub-group reduce"}
  subgroup.shuffle: {status: "unsupported", reason: "the device has no sub-group shuffle"}
  tlb.miss_cost: {value: 31.5, unit: "ns", low: 31.3, high: 33.15, better: "lower", at: {footprint: 67108864}}
  tlb.reach: {value: 8388608, unit: "B", low: 8388608, high: 16777216, better: "neither"}
  transfer.from_device.pageable: {value: 13.91, unit: "GB/s", low: 13.72, high: 13.91, better: "higher", at: {route: "from_device.pageable", kernel_steps: 0, size: 201326592}}
  transfer.from_device.pinned: {value: 15.21, unit: "GB/s", low: 12.6, high: 15.21, better: "higher", at: {route: "from_device.pinned", kernel_steps: 0, size: 201326592}}
  transfer.half_rate_size: {value: 125186, unit: "B", low: 121279, high: 141428, better: "lower"}
  transfer.latency: {value: 33110, unit: "ns", low: 33110, high: 37410, better: "lower"}
  transfer.on_device: {value: 29.01, unit: "GB/s", low: 22.73, high: 29.01, better: "higher", at: {route: "on_device", kernel_steps: 0, size: 201326592}}
  transfer.overlap: {value: 1.297, unit: "x", low: 0.9953, high: 1.341, better: "higher", at: {size: 33554432, kernel_steps: 6527, route: "together"}}
  transfer.to_device.pageable: {value: 3.781, unit: "GB/s", low: 3.663, high: 3.781, better: "higher", at: {route: "to_device.pageable", kernel_steps: 0, size: 201326592}}
  transfer.to_device.pinned: {value: 12.65, unit: "GB/s", low: 12, high: 12.65, better: "higher", at: {route: "to_device.pinned", kernel_steps: 0, size: 201326592}}
  transfer.zero_copy: {value: true}
curves:
  atomic.global.contended: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {space: "global", pattern: "contended", group_size: 64}, rows: [[0.1014, 0.06974, 0.1014]]}
  atomic.global.spread: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {space: "global", pattern: "spread", group_size: 64}, rows: [[0.7371, 0.6722, 0.7371]]}
  atomic.local.contended: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {space: "local", pattern: "contended", group_size: 64}, rows: [[0.6923, 0.6838, 0.6923]]}
  atomic.local.spread: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {space: "local", pattern: "spread", group_size: 64}, rows: [[0.6946, 0.6171, 0.6946]]}
  barrier: {columns: ["group_size", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {}, rows: [[16, 11.37, 11.37, 13.87], [64, 57.68, 57.68, 66.96], [256, 250.6, 250.6, 258]]}
  branch: {columns: ["run", "paths", "time", "low", "high"], units: ["count", "count", "ns", "ns", "ns"], parameters: {group_size: 256}, rows: [[1, 1, 7928, 7928, 8036], [1, 2, 7945, 7945, 7984], [1, 4, 7863, 7863, 7964], [2, 4, 7821, 7821, 7884], [4, 4, 7799, 7799, 8190], [8, 4, 7831, 7831, 7949], [16, 4, 7840, 7840, 7897], [32, 4, 7822, 7822, 8128], [64, 4, 7795, 7795, 8194], [128, 4, 7891, 7891, 8247], [256, 4, 7863, 7863, 9121]]}
  cache.latency: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {stride: 64, beyond_caches: 100663296}, rows: [[2048, 1.541, 1.541, 1.603], [4096, 1.541, 1.541, 1.582], [8192, 1.543, 1.543, 1.598], [16384, 1.541, 1.541, 1.548], [32768, 1.537, 1.537, 3.416], [36864, 3.592, 3.592, 4.006], [41216, 3.982, 3.982, 3.992], [46336, 3.999, 3.999, 4.178], [51968, 3.891, 3.891, 4.11], [58368, 3.984, 3.984, 4.039], [65536, 4.022, 4.022, 4.181], [131072, 4.017, 4.017, 4.252], [262144, 4.005, 4.005, 4.747], [294144, 4.461, 4.461, 6.574], [330240, 4.326, 4.326, 5.478], [370688, 4.818, 4.818, 5.836], [416000, 6.061, 6.061, 7.593], [467200, 5.253, 5.253, 7.24], [524288, 6.709, 6.709, 13.7], [588544, 12.15, 12.15, 15.27], [660480, 14.15, 14.15, 15.48], [741376, 13.57, 13.57, 15.96], [832256, 13.66, 13.66, 16.1], [934144, 13.67, 13.67, 15.5], [1048576, 12.26, 12.26, 14.96], [1177088, 13.4, 13.4, 15.51], [1321216, 15.13, 15.13, 17.24], [1483008, 16.46, 16.46, 17.03], [1664512, 15.68, 15.68, 17.54], [1868288, 15.83, 15.83, 17.22], [2097152, 15.69, 15.69, 17.43], [4194304, 22.72, 22.72, 39.92], [4707840, 23.3, 23.3, 70.71], [5284608, 20.65, 20.65, 53.83], [5931520, 19.34, 19.34, 59.65], [6658048, 23.99, 23.99, 82.04], [7473408, 29.96, 29.96, 88.7], [8388608, 46.22, 46.22, 117.3], [9415936, 73.04, 73.04, 118.7], [10568960, 68.59, 68.59, 132.5], [11863296, 68.27, 68.27, 140], [13316096, 73.82, 73.82, 137.6], [14946816, 96.27, 96.27, 144.6], [16777216, 105.9, 105.9, 148.2], [18831872, 96.3, 96.3, 141.5], [21137920, 111.3, 111.3, 142.8], [23726592, 114.2, 114.2, 144.6], [26632192, 109.5, 109.5, 144.6], [29893632, 99.7, 99.7, 147.4], [33554432, 125.2, 125.2, 145.4], [67108864, 130.8, 130.8, 144.2], [134217728, 128.1, 128.1, 152.2], [268435456, 135.8, 135.8, 155.2], [536870912, 139, 139, 156.5]]}
  cache.latency.sparse: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {stride: 4096, beyond_caches: 100663296}, rows: [[65536, 1.556, 1.556, 1.599], [131072, 1.554, 1.554, 1.606], [262144, 1.541, 1.541, 3.986], [524288, 3.7, 3.7, 3.833], [1048576, 1.961, 1.961, 4.556], [2097152, 5.43, 5.43, 5.913], [4194304, 6.452, 6.452, 6.549], [8388608, 6.586, 6.586, 12.15], [16777216, 16.56, 16.56, 36.11], [33554432, 27.85, 27.85, 35.16], [67108864, 36.82, 36.82, 51.69], [134217728, 38.75, 38.75, 72.3], [268435456, 58.85, 58.85, 149.7], [536870912, 109.7, 109.7, 158.3]]}
  cache.line: {columns: ["stride", "footprint", "latency", "low", "high"], units: ["B", "B", "ns", "ns", "ns"], parameters: {}, rows: [[16, 49152, 2.545, 2.545, 2.779], [32, 49152, 2.846, 2.846, 3.249], [64, 49152, 3.995, 3.995, 4.121], [128, 49152, 1.82, 1.82, 2.251], [256, 49152, 1.541, 1.541, 1.63], [512, 49152, 1.541, 1.541, 1.591], [16, 65536, 2.991, 2.991, 3.331], [32, 65536, 3.254, 3.254, 3.557], [64, 65536, 4.023, 4.023, 4.024], [128, 65536, 2.567, 2.567, 2.583], [256, 65536, 1.541, 1.541, 1.581], [512, 65536, 1.541, 1.541, 1.59], [16, 90112, 3.273, 3.273, 3.336], [32, 90112, 3.472, 3.472, 3.787], [64, 90112, 4.028, 4.028, 4.043], [128, 90112, 3.78, 3.78, 3.797], [256, 90112, 1.814, 1.814, 2.164], [512, 90112, 1.541, 1.541, 1.582]]}
  cache.line.edge: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {stride: 32}, rows: [[2048, 1.541, 1.541, 1.595], [2560, 1.541, 1.541, 1.541], [3072, 1.541, 1.541, 1.597], [4096, 1.542, 1.542, 1.595], [5120, 1.541, 1.541, 1.599], [6144, 1.541, 1.541, 1.604], [8192, 1.541, 1.541, 1.61], [10240, 1.542, 1.542, 1.612], [12288, 1.541, 1.541, 1.662], [16384, 1.541, 1.541, 1.553], [20480, 1.541, 1.541, 1.789], [24576, 1.541, 1.541, 1.542], [32768, 1.544, 1.544, 1.565], [40960, 2.371, 2.371, 2.395], [49152, 2.846, 2.846, 3.111], [65536, 3.254, 3.254, 3.431]]}
  cache.read: {columns: ["footprint", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {width: 8, group_size: 1}, rows: [[4096, 382.8, 309.5, 382.8], [8192, 381.2, 355.5, 381.2], [16384, 377.3, 289.7, 377.3], [32768, 365, 251.1, 365], [65536, 193.1, 159.6, 193.1], [131072, 192.9, 156.8, 192.9], [262144, 181.2, 151.3, 181.2], [524288, 169.9, 129.2, 169.9], [1048576, 145.7, 122.7, 145.7], [2097152, 140.2, 127.6, 140.2], [4194304, 149.4, 128.9, 149.4], [8388608, 142.1, 125.5, 142.1], [16777216, 118.8, 80.93, 118.8], [33554432, 64.84, 46.95, 64.84], [67108864, 40.78, 36.22, 40.78], [134217728, 35.7, 31.37, 35.7]]}
  cache.read.search: {columns: ["width", "group_size", "rate", "low", "high"], units: ["count", "count", "GB/s", "GB/s", "GB/s"], parameters: {footprint: 16384}, rows: [[8, 1, 360.9, 360.9, 360.9], [16, 1, 331.9, 278.9, 331.9], [4, 1, 85.47, 81.96, 85.47], [8, 64, 189.9, 157.8, 189.9]]}
  compile: {columns: ["statements", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {}, rows: [[16, 277400000, 277400000, 426600000], [256, 671100000, 671100000, 830400000]]}
  compute.fp32.peak: {columns: ["group_size", "rate", "low", "high"], units: ["count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {form: "fma", width: 8, chains: 12}, rows: [[1, 200.5, 190.2, 200.5], [64, 200.9, 187, 200.9]]}
  compute.fp32.peak.search: {columns: ["form", "width", "chains", "group_size", "rate", "low", "high"], units: ["", "count", "count", "count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {}, rows: [["fma", 8, 12, 1, 201.4, 201.4, 201.4], ["mad", 8, 12, 1, 176.5, 151.1, 176.5], ["plain", 8, 12, 1, 200.3, 200.2, 200.3], ["fma", 16, 12, 1, 89.81, 81.55, 89.81], ["fma", 4, 12, 1, 103.2, 101, 103.2], ["fma", 8, 16, 1, 105.5, 103, 105.5], ["fma", 8, 8, 1, 198.3, 190.4, 198.3], ["fma", 8, 12, 64, 202, 196.5, 202]]}
  compute.fp64.peak: {columns: ["form", "group_size", "rate", "low", "high"], units: ["", "count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {width: 4, chains: 12}, rows: [["fma", 64, 99.27, 88.91, 99.27], ["plain", 1, 100.7, 90.76, 100.7]]}
  compute.fp64.peak.search: {columns: ["form", "width", "chains", "group_size", "rate", "low", "high"], units: ["", "count", "count", "count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {}, rows: [["fma", 4, 12, 1, 99.79, 99.79, 99.79], ["mad", 4, 12, 1, 76.19, 76.1, 76.19], ["plain", 4, 12, 1, 99.97, 99.5, 99.97], ["fma", 8, 12, 1, 41.24, 40.97, 41.24], ["fma", 2, 12, 1, 50.33, 49.53, 50.33], ["fma", 4, 16, 1, 51.45, 51.21, 51.45], ["fma", 4, 8, 1, 98.88, 98.06, 98.88], ["fma", 4, 12, 64, 100.3, 99.09, 100.3]]}
  compute.int16.peak: {columns: ["group_size", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain", width: 16, chains: 12}, rows: [[1, 315.1, 297.5, 315.1], [64, 298.5, 293.7, 298.5]]}
  compute.int16.peak.search: {columns: ["width", "chains", "group_size", "rate", "low", "high"], units: ["count", "count", "count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain"}, rows: [[16, 12, 1, 295.4, 295.4, 295.4], [8, 12, 1, 153.4, 152.4, 153.4], [16, 16, 1, 215.9, 215.1, 215.9], [16, 8, 1, 221.1, 217.5, 221.1], [16, 12, 64, 298.3, 290.8, 298.3]]}
  compute.int32.peak: {columns: ["group_size", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain", width: 8, chains: 12}, rows: [[1, 150.7, 143.2, 150.7], [64, 149.3, 98.86, 149.3]]}
  compute.int32.peak.search: {columns: ["width", "chains", "group_size", "rate", "low", "high"], units: ["count", "count", "count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain"}, rows: [[8, 12, 1, 152.7, 152.7, 152.7], [16, 12, 1, 78.63, 78.56, 78.63], [4, 12, 1, 75.7, 74.65, 75.7], [8, 16, 1, 105.1, 102.4, 105.1], [8, 8, 1, 120.5, 119.7, 120.5], [8, 12, 64, 149.3, 148.1, 149.3]]}
  compute.int64.peak: {columns: ["chains", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain", width: 4, group_size: 1}, rows: [[8, 21.59, 20.04, 21.59], [12, 20.19, 19.54, 20.19]]}
  compute.int64.peak.search: {columns: ["width", "chains", "group_size", "rate", "low", "high"], units: ["count", "count", "count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain"}, rows: [[4, 12, 1, 20.91, 20.91, 20.91], [8, 12, 1, 17.82, 17.31, 17.82], [2, 12, 1, 10.42, 9.375, 10.42], [4, 16, 1, 17.54, 17.02, 17.54], [4, 8, 1, 20.31, 19.49, 20.31], [4, 12, 64, 18.06, 17.31, 18.06]]}
  compute.int8.peak: {columns: ["group_size", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain", width: 8, chains: 12}, rows: [[1, 140.8, 133.8, 140.8], [64, 132.9, 118.1, 132.9]]}
  compute.int8.peak.search: {columns: ["width", "chains", "group_size", "rate", "low", "high"], units: ["count", "count", "count", "GOP/s", "GOP/s", "GOP/s"], parameters: {form: "plain"}, rows: [[16, 12, 1, 76.16, 73.73, 76.16], [8, 12, 1, 137.5, 137.5, 137.5], [4, 12, 1, 66.01, 65.74, 66.01], [8, 16, 1, 114.3, 114.3, 114.3], [8, 8, 1, 131.1, 129.6, 131.1], [8, 12, 64, 134.1, 132, 134.1]]}
  compute.shape.chains: {columns: ["chains", "rate", "low", "high"], units: ["count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {form: "fma", width: 8, group_size: 64}, rows: [[1, 25.34, 24.86, 25.34], [2, 50.73, 47.85, 50.73], [4, 101.6, 100.5, 101.6], [8, 193.7, 184.9, 193.7], [12, 199.3, 189.7, 199.3], [16, 105.2, 99.27, 105.2]]}
  compute.shape.scalar: {columns: ["rate", "low", "high"], units: ["GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {form: "plain", width: 1, chains: 4, group_size: 256}, rows: [[12.78, 12.68, 12.78]]}
  compute.shape.width: {columns: ["width", "rate", "low", "high"], units: ["count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {form: "fma", chains: 12, group_size: 64}, rows: [[1, 38.26, 36.58, 38.26], [2, 49.82, 48.86, 49.82], [4, 100.6, 95.08, 100.6], [8, 198.7, 179.1, 198.7], [16, 94.34, 74.46, 94.34]]}
  constant.addresses: {columns: ["test", "rate", "low", "high"], units: ["", "GB/s", "GB/s", "GB/s"], parameters: {width: 1, group_size: 256, footprint: 1024}, rows: [["uniform", 134.8, 105.1, 134.8], ["divergent", 110.6, 106.2, 110.6]]}
  constant.latency: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {test: "latency", width: 1, group_size: 256}, rows: [[256, 1.56, 1.56, 1.638], [320, 1.62, 1.62, 1.707], [384, 1.606, 1.606, 1.629], [512, 1.563, 1.563, 1.629], [640, 1.544, 1.544, 1.63], [768, 1.578, 1.578, 1.616], [1024, 1.609, 1.609, 1.697], [1280, 1.542, 1.542, 1.619], [1536, 1.547, 1.547, 1.663], [2048, 1.555, 1.555, 1.624], [2560, 1.595, 1.595, 1.628], [3072, 1.561, 1.561, 1.625], [4096, 1.57, 1.57, 1.717], [5120, 1.553, 1.553, 1.62], [6144, 1.571, 1.571, 1.621], [8192, 1.631, 1.631, 1.682], [10240, 1.557, 1.557, 1.671], [12288, 1.558, 1.558, 1.677], [16384, 1.667, 1.667, 1.718], [20480, 1.739, 1.739, 1.878], [24576, 1.867, 1.867, 2.325], [32768, 1.991, 1.991, 4.129], [40960, 3.998, 3.998, 4.19], [49152, 4.052, 4.052, 4.231], [65536, 4.118, 4.118, 4.64], [81920, 4.356, 4.356, 4.459], [98304, 4.014, 4.014, 4.638], [131072, 4.192, 4.192, 4.323], [163840, 4.261, 4.261, 4.519], [196608, 4.346, 4.346, 4.81]]}
  constant.read: {columns: ["width", "rate", "low", "high"], units: ["count", "GB/s", "GB/s", "GB/s"], parameters: {test: "uniform", group_size: 1, footprint: 1024}, rows: [[8, 288.7, 245.1, 288.7], [16, 306.7, 251.1, 306.7]]}
  constant.read.search: {columns: ["width", "rate", "low", "high"], units: ["count", "GB/s", "GB/s", "GB/s"], parameters: {test: "uniform", group_size: 1, footprint: 1024}, rows: [[4, 156.3, 130.1, 156.3], [8, 322, 276.3, 322], [16, 306.5, 273, 306.5]]}
  image.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {test: "latency", direction: "rows", side: 8, group_size: 1}, rows: [[7.693, 7.693, 10.58]]}
  image.read: {columns: ["test", "direction", "side", "rate", "low", "high"], units: ["", "", "count", "GB/s", "GB/s", "GB/s"], parameters: {group_size: 1}, rows: [["image", "rows", 32, 3.162, 2.692, 3.162], ["buffer", "rows", 32, 35, 31.44, 35], ["image", "columns", 32, 3.089, 2.66, 3.089], ["buffer", "columns", 32, 33.86, 27.87, 33.86], ["image", "rows", 1024, 3.967, 3.474, 3.967], ["buffer", "rows", 1024, 32.22, 28.1, 32.22], ["image", "columns", 1024, 3.147, 2.373, 3.147], ["buffer", "columns", 1024, 4.4, 4.153, 4.4]]}
  instruction.fp32.add.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "add", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[0.9257, 0.9257, 0.9815]]}
  instruction.fp32.add.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "add", test: "rate", width: 8, chains: 8, group_size: 1}, rows: [[90.56, 88.41, 90.56]]}
  instruction.fp32.cos.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "cos", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[42.3, 42.3, 43.4]]}
  instruction.fp32.cos.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "cos", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[0.6103, 0.5575, 0.6103]]}
  instruction.fp32.divide.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "divide", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[4.516, 4.516, 4.634]]}
  instruction.fp32.divide.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "divide", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[12.79, 11.72, 12.79]]}
  instruction.fp32.exp.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "exp", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[24.12, 24.12, 24.9]]}
  instruction.fp32.exp.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "exp", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[2.937, 2.806, 2.937]]}
  instruction.fp32.fma.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "fma", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[1.239, 1.239, 1.285]]}
  instruction.fp32.fma.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "fma", test: "rate", width: 8, chains: 8, group_size: 1}, rows: [[90.63, 87.74, 90.63]]}
  instruction.fp32.helper.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "helper", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[1.235, 1.235, 1.247]]}
  instruction.fp32.log.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "log", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[28.43, 28.43, 30.24]]}
  instruction.fp32.log.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "log", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[1.657, 1.448, 1.657]]}
  instruction.fp32.mul.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "mul", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[0.9254, 0.9254, 0.9379]]}
  instruction.fp32.mul.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "mul", test: "rate", width: 8, chains: 8, group_size: 1}, rows: [[103.2, 99.32, 103.2]]}
  instruction.fp32.native_cos.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_cos", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[24.16, 24.16, 25.32]]}
  instruction.fp32.native_cos.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_cos", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[2.551, 2.468, 2.551]]}
  instruction.fp32.native_divide.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_divide", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[4.438, 4.438, 4.632]]}
  instruction.fp32.native_divide.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_divide", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[13.02, 12.69, 13.02]]}
  instruction.fp32.native_exp.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_exp", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[23.19, 23.19, 23.27]]}
  instruction.fp32.native_exp.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_exp", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[2.997, 2.782, 2.997]]}
  instruction.fp32.native_log.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_log", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[28.56, 28.56, 29.81]]}
  instruction.fp32.native_log.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_log", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[1.586, 1.432, 1.586]]}
  instruction.fp32.native_powr.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_powr", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[151.6, 151.6, 163.5]]}
  instruction.fp32.native_powr.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_powr", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[0.1094, 0.1085, 0.1094]]}
  instruction.fp32.native_rsqrt.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_rsqrt", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[9.043, 9.043, 9.248]]}
  instruction.fp32.native_rsqrt.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_rsqrt", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[5.729, 5.655, 5.729]]}
  instruction.fp32.native_sin.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_sin", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[20.41, 20.41, 21.06]]}
  instruction.fp32.native_sin.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_sin", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[3.16, 2.678, 3.16]]}
  instruction.fp32.native_sqrt.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_sqrt", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[5.799, 5.799, 6.063]]}
  instruction.fp32.native_sqrt.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_sqrt", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[10.31, 10.06, 10.31]]}
  instruction.fp32.native_tan.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "native_tan", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[24.47, 24.47, 25.08]]}
  instruction.fp32.native_tan.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "native_tan", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[2.176, 2.02, 2.176]]}
  instruction.fp32.powr.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "powr", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[163.5, 163.5, 166.1]]}
  instruction.fp32.powr.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "powr", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[0.1138, 0.1088, 0.1138]]}
  instruction.fp32.rsqrt.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "rsqrt", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[9.073, 9.073, 9.562]]}
  instruction.fp32.rsqrt.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "rsqrt", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[5.642, 5.22, 5.642]]}
  instruction.fp32.sin.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "sin", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[42.37, 42.37, 43.12]]}
  instruction.fp32.sin.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "sin", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[0.5878, 0.5369, 0.5878]]}
  instruction.fp32.sqrt.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "sqrt", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[5.854, 5.854, 6.094]]}
  instruction.fp32.sqrt.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "sqrt", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[10.11, 9.686, 10.11]]}
  instruction.fp32.subnormal.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "subnormal", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[1.237, 1.237, 1.471]]}
  instruction.fp32.tan.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "tan", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[48.14, 48.14, 49.65]]}
  instruction.fp32.tan.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "tan", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[0.5388, 0.5053, 0.5388]]}
  instruction.int32.add.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "add", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[0.3091, 0.3091, 0.3162]]}
  instruction.int32.add.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "add", test: "rate", width: 8, chains: 8, group_size: 1}, rows: [[179.7, 149.2, 179.7]]}
  instruction.int32.div.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "div", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[3.71, 3.71, 3.877]]}
  instruction.int32.div.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "div", test: "rate", width: 8, chains: 4, group_size: 1}, rows: [[1.058, 1.04, 1.058]]}
  instruction.int32.mul.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {op: "mul", test: "latency", width: 1, chains: 1, group_size: 1}, rows: [[0.9314, 0.9314, 0.937]]}
  instruction.int32.mul.rate: {columns: ["rate", "low", "high"], units: ["GOP/s", "GOP/s", "GOP/s"], parameters: {op: "mul", test: "rate", width: 8, chains: 8, group_size: 1}, rows: [[102, 98.56, 102]]}
  launch.latency: {columns: ["arguments", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "latency"}, rows: [[1, 24740, 24740, 34500], [4, 20750, 20750, 31670], [16, 23400, 23400, 35780]]}
  launch.rate: {columns: ["arguments", "rate", "low", "high"], units: ["count", "1/s", "1/s", "1/s"], parameters: {test: "rate"}, rows: [[1, 266500, 231600, 266500], [4, 280800, 183700, 280800], [16, 185000, 169700, 185000]]}
  launch.round_trip: {columns: ["arguments", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "round_trip"}, rows: [[1, 35520, 35520, 44860], [4, 43850, 43850, 52240], [16, 30320, 30320, 51160]]}
  local.latency: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {test: "latency", width: 1, group_size: 256, stride: 1}, rows: [[1.597, 1.597, 1.635]]}
  local.read: {columns: ["width", "rate", "low", "high"], units: ["count", "GB/s", "GB/s", "GB/s"], parameters: {test: "read", group_size: 1, stride: 1}, rows: [[8, 328.2, 259.8, 328.2], [16, 353.6, 290.9, 353.6]]}
  local.read.search: {columns: ["width", "group_size", "rate", "low", "high"], units: ["count", "count", "GB/s", "GB/s", "GB/s"], parameters: {test: "read", stride: 1}, rows: [[8, 1, 343, 343, 343], [16, 1, 345.9, 308.4, 345.9], [4, 1, 151.3, 135, 151.3], [8, 64, 186.1, 184.2, 186.1]]}
  local.reuse: {columns: ["test", "rate", "low", "high"], units: ["", "GB/s", "GB/s", "GB/s"], parameters: {width: 1, group_size: 256, stride: 1}, rows: [["staged", 43.02, 29.28, 43.02], ["direct", 84.17, 75.02, 84.17]]}
  local.stride: {columns: ["stride", "rate", "low", "high"], units: ["count", "GB/s", "GB/s", "GB/s"], parameters: {test: "read", width: 1, group_size: 256}, rows: [[1, 64.97, 51.45, 64.97], [2, 59.35, 49.94, 59.35], [3, 57.58, 49.73, 57.58], [4, 74.83, 49.78, 74.83], [8, 69.49, 49.01, 69.49], [16, 65.35, 54.1, 65.35], [32, 58.63, 54.21, 58.63], [33, 62.9, 50.7, 62.9], [64, 67.38, 53.43, 67.38], [128, 63.36, 44.92, 63.36]]}
  memory.access.gather: {columns: ["rate", "low", "high"], units: ["GB/s", "GB/s", "GB/s"], parameters: {test: "gather", stride: 4, offset: 0, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [[0.5166, 0.4199, 0.5166]]}
  memory.access.offset: {columns: ["offset", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {test: "offset", stride: 4, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [[0, 31.2, 24.77, 31.2], [4, 25.74, 25.68, 25.74]]}
  memory.access.stride: {columns: ["stride", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {test: "stride", offset: 0, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [[4, 17.85, 15.29, 17.85], [8, 12.49, 12.08, 12.49], [16, 7.544, 6.53, 7.544], [32, 4.242, 3.436, 4.242], [64, 2.007, 1.849, 2.007], [128, 1.722, 1.156, 1.722], [256, 1.379, 1.116, 1.379], [512, 1.185, 0.6433, 1.185]]}
  memory.bandwidth.copy: {columns: ["footprint", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {op: "copy", width: 8, group_size: 1, layout: "block", steps: 4096, beyond_caches: 100663296}, rows: [[402653184, 32.17, 25.53, 32.17], [805306368, 28.39, 24.78, 28.39]]}
  memory.bandwidth.copy.search: {columns: ["layout", "steps", "rate", "low", "high"], units: ["", "count", "GB/s", "GB/s", "GB/s"], parameters: {op: "copy", width: 8, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [["adjacent", 4096, 27.82, 27.82, 27.82], ["block", 4096, 28.66, 24.93, 28.66], ["adjacent", 1024, 24.79, 23.57, 24.79]]}
  memory.bandwidth.read: {columns: ["footprint", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {op: "read", width: 8, group_size: 1, layout: "adjacent", steps: 4096, beyond_caches: 100663296}, rows: [[402653184, 36.96, 32.21, 36.96], [805306368, 37.11, 29.24, 37.11]]}
  memory.bandwidth.read.search: {columns: ["width", "group_size", "layout", "steps", "rate", "low", "high"], units: ["count", "count", "", "count", "GB/s", "GB/s", "GB/s"], parameters: {op: "read", footprint: 805306368, beyond_caches: 100663296}, rows: [[8, 1, "adjacent", 4096, 35.91, 35.91, 35.91], [16, 1, "adjacent", 4096, 33.85, 31.11, 33.85], [4, 1, "adjacent", 4096, 29.63, 26.86, 29.63], [8, 64, "adjacent", 2048, 11.47, 10.79, 11.47], [8, 1, "block", 4096, 34.84, 29.59, 34.84], [8, 1, "adjacent", 1024, 33.85, 29.69, 33.85]]}
  memory.bandwidth.triad: {columns: ["footprint", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {op: "triad", width: 8, group_size: 1, layout: "block", steps: 4096, beyond_caches: 100663296}, rows: [[402653184, 26.49, 23.6, 26.49], [805306368, 25.5, 23.05, 25.5]]}
  memory.bandwidth.triad.search: {columns: ["layout", "steps", "rate", "low", "high"], units: ["", "count", "GB/s", "GB/s", "GB/s"], parameters: {op: "triad", width: 8, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [["block", 4096, 22.2, 22.2, 22.2], ["adjacent", 4096, 21.41, 18.54, 21.41], ["block", 1024, 19.25, 17.53, 19.25]]}
  memory.bandwidth.write: {columns: ["footprint", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {op: "write", width: 8, group_size: 1, layout: "block", steps: 1024, beyond_caches: 100663296}, rows: [[402653184, 21.83, 20.81, 21.83], [805306368, 25.65, 19.33, 25.65]]}
  memory.bandwidth.write.search: {columns: ["layout", "steps", "rate", "low", "high"], units: ["", "count", "GB/s", "GB/s", "GB/s"], parameters: {op: "write", width: 8, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [["block", 4096, 20.01, 20.01, 20.01], ["adjacent", 4096, 17.67, 15.78, 17.67], ["block", 1024, 20.25, 15.15, 20.25]]}
  memory.concurrency.chases: {columns: ["chains", "items", "rate", "low", "high"], units: ["count", "count", "GOP/s", "GOP/s", "GOP/s"], parameters: {test: "chases", stride: 128, footprint: 805306368, beyond_caches: 100663296}, rows: [[1, 1, 0.006965, 0.006504, 0.006965], [4, 1, 0.02658, 0.02388, 0.02658], [16, 1, 0.09865, 0.08767, 0.09865], [32, 1, 0.144, 0.1349, 0.144], [1, 2, 0.01411, 0.01233, 0.01411], [4, 2, 0.05329, 0.04555, 0.05329], [16, 2, 0.1914, 0.1684, 0.1914], [32, 2, 0.265, 0.1764, 0.265]]}
  memory.concurrency.loaded: {columns: ["latency", "low", "high"], units: ["ns", "ns", "ns"], parameters: {test: "loaded", chains: 1, items: 1, stride: 128, footprint: 805306368, beyond_caches: 100663296}, rows: [[163.2, 163.2, 226.8]]}
  memory.latency: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {stride: 128, beyond_caches: 100663296}, rows: [[402653184, 146.4, 146.4, 160.7], [805306368, 143.4, 143.4, 170.8]]}
  occupancy.group_size: {columns: ["group_size", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {test: "group_size", groups: 1, local_memory: 0}, rows: [[4, 0.5411, 0.4873, 0.5411], [16, 0.8136, 0.6802, 0.8136], [32, 3.017, 2.759, 3.017], [64, 2.469, 1.979, 2.469], [128, 2.721, 2.17, 2.721], [256, 2.817, 2.276, 2.817], [1024, 2.7, 2.307, 2.7]]}
  occupancy.resident: {columns: ["groups", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "resident", group_size: 256, local_memory: 0}, rows: [[1, 2.08, 2.08, 4.166], [2, 1.585, 1.585, 3.841], [3, 5.198, 5.198, 5.999], [4, 5.813, 5.813, 7.754], [8, 10.38, 10.38, 13.12]]}
  occupancy.resident_small_groups: {columns: ["groups", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "resident", group_size: 64, local_memory: 0}, rows: [[1, 1.612, 1.612, 2.837], [2, 2.662, 2.662, 3.62], [4, 3.661, 3.661, 7.983]]}
  occupancy.resident_with_local_memory: {columns: ["groups", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "resident", group_size: 256, local_memory: 24576}, rows: [[1, 1.643, 1.643, 3.035], [2, 2.278, 2.278, 4.164], [3, 3.131, 3.131, 5.855], [4, 4.478, 4.478, 6.97], [8, 6.231, 6.231, 13.9]]}
  occupancy.saturation: {columns: ["groups", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {test: "saturation", group_size: 32, local_memory: 0}, rows: [[1, 1.61, 1.574, 1.61], [2, 3.209, 2.983, 3.209], [4, 3.186, 3.106, 3.186], [8, 3.142, 3.075, 3.142], [16, 3.19, 3.044, 3.19], [32, 3.139, 3.041, 3.139]]}
  occupancy.units: {columns: ["groups", "time", "low", "high"], units: ["count", "ns", "ns", "ns"], parameters: {test: "units", group_size: 256, local_memory: 0}, rows: [[1, 1302, 1302, 1329], [2, 1305, 1305, 1361], [3, 2585, 2585, 2632], [4, 2613, 2613, 2675], [8, 5130, 5130, 5298]]}
  private.read: {columns: ["rate", "low", "high"], units: ["GB/s", "GB/s", "GB/s"], parameters: {width: 8, group_size: 1}, rows: [[286.4, 243.5, 286.4]]}
  private.read.search: {columns: ["width", "rate", "low", "high"], units: ["count", "GB/s", "GB/s", "GB/s"], parameters: {group_size: 1}, rows: [[4, 164.1, 159.9, 164.1], [8, 387.3, 387.3, 387.3], [16, 343.4, 191, 343.4]]}
  registers: {columns: ["values", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {group_size: 64}, rows: [[4, 11.55, 9.311, 11.55], [8, 11.81, 10.86, 11.81], [16, 11.49, 10.07, 11.49], [32, 12.24, 10.07, 12.24], [64, 9.453, 8.004, 9.453]]}
  roofline: {columns: ["multiply_adds", "rate", "low", "high"], units: ["count", "GFLOP/s", "GFLOP/s", "GFLOP/s"], parameters: {width: 8, group_size: 1, footprint: 805306368, beyond_caches: 100663296}, rows: [[1, 15.81, 14.32, 15.81], [2, 30.47, 24.4, 30.47], [4, 53.85, 49.7, 53.85], [8, 100.1, 95.57, 100.1], [16, 170.7, 151.2, 170.7], [32, 193.5, 189.1, 193.5], [64, 195.5, 193.5, 195.5], [128, 199.3, 195.8, 199.3], [256, 197.7, 189.6, 197.7], [512, 199.6, 190.5, 199.6]]}
  stability.drift: {columns: ["sample", "rate", "low", "high"], units: ["count", "GOP/s", "GOP/s", "GOP/s"], parameters: {test: "drift", group_size: 1}, rows: [[1, 11.48, 11.48, 11.48], [2, 12.75, 12.75, 12.75], [3, 12.84, 12.84, 12.84], [4, 12.7, 12.7, 12.7], [5, 12.61, 12.61, 12.61], [6, 12.72, 12.72, 12.72], [7, 11.85, 11.85, 11.85], [8, 12.66, 12.66, 12.66], [9, 12.48, 12.48, 12.48], [10, 12.61, 12.61, 12.61], [11, 12.51, 12.51, 12.51], [12, 12.75, 12.75, 12.75], [13, 12.58, 12.58, 12.58], [14, 12.41, 12.41, 12.41], [15, 12.63, 12.63, 12.63], [16, 12.59, 12.59, 12.59], [17, 12.77, 12.77, 12.77], [18, 12.67, 12.67, 12.67], [19, 12.62, 12.62, 12.62], [20, 12.77, 12.77, 12.77], [21, 12.72, 12.72, 12.72], [22, 12.64, 12.64, 12.64], [23, 12.8, 12.8, 12.8], [24, 12.76, 12.76, 12.76], [25, 12.42, 12.42, 12.42], [26, 12.66, 12.66, 12.66], [27, 12.72, 12.72, 12.72], [28, 12.13, 12.13, 12.13], [29, 12.76, 12.76, 12.76], [30, 12.41, 12.41, 12.41], [31, 12.65, 12.65, 12.65], [32, 12.54, 12.54, 12.54], [33, 12.67, 12.67, 12.67], [34, 12.44, 12.44, 12.44], [35, 12.59, 12.59, 12.59], [36, 12.78, 12.78, 12.78], [37, 12.42, 12.42, 12.42], [38, 12.71, 12.71, 12.71], [39, 12.47, 12.47, 12.47], [40, 11.41, 11.41, 11.41]]}
  tlb: {columns: ["footprint", "latency", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {}, rows: [[262144, 4.019, 4.019, 4.216], [524288, 5.578, 5.578, 10.44], [1048576, 8.168, 8.168, 17.65], [2097152, 7.055, 7.055, 11.07], [4194304, 7.647, 7.647, 20.32], [8388608, 11.27, 11.27, 15.94], [16777216, 27.54, 27.54, 35.82], [33554432, 31.55, 31.55, 44.17], [67108864, 35.52, 35.52, 37.17], [134217728, 41.8, 41.8, 45.33]]}
  transfer.from_device.mapped: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "from_device.mapped", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.0009909, 0.0008859, 0.0009909], [16384, 0.649, 0.1499, 0.649], [262144, 4.05, 2.307, 4.05], [4194304, 16.94, 11.16, 16.94], [201326592, 14.19, 11.77, 14.19]]}
  transfer.from_device.pageable: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "from_device.pageable", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.002687, 0.001492, 0.002687], [16384, 0.5682, 0.2641, 0.5682], [262144, 5.755, 4.045, 5.755], [4194304, 7.596, 6.762, 7.596], [201326592, 13.91, 13.72, 13.91]]}
  transfer.from_device.pinned: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "from_device.pinned", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.002428, 0.001488, 0.002428], [16384, 0.346, 0.304, 0.346], [262144, 10.16, 4.152, 10.16], [4194304, 19.02, 9.605, 19.02], [201326592, 15.21, 12.6, 15.21]]}
  transfer.map: {columns: ["size", "time", "low", "high"], units: ["B", "ns", "ns", "ns"], parameters: {route: "map", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 57920, 57920, 91350], [16384, 40220, 40220, 62020], [262144, 25590, 25590, 108900], [4194304, 79840, 79840, 105400], [201326592, 52910, 52910, 92690]]}
  transfer.on_device: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "on_device", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.004584, 0.002762, 0.004584], [16384, 1.187, 0.6734, 1.187], [262144, 11.28, 7.319, 11.28], [4194304, 29.9, 25.96, 29.9], [201326592, 29.01, 22.73, 29.01]]}
  transfer.overlap: {columns: ["route", "time", "low", "high"], units: ["", "ns", "ns", "ns"], parameters: {size: 33554432, kernel_steps: 6527, beyond_caches: 100663296}, rows: [["in_turn", 8930000, 8930000, 9236000], ["together", 6886000, 6886000, 8972000]]}
  transfer.to_device.mapped: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "to_device.mapped", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.002381, 0.001092, 0.002381], [16384, 0.3955, 0.1745, 0.3955], [262144, 3.425, 2.485, 3.425], [4194304, 14.67, 8.519, 14.67], [201326592, 3.757, 3.478, 3.757]]}
  transfer.to_device.pageable: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "to_device.pageable", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.001933, 0.001711, 0.001933], [16384, 1.208, 0.3875, 1.208], [262144, 11.46, 2.833, 11.46], [4194304, 13.25, 8.554, 13.25], [201326592, 3.781, 3.663, 3.781]]}
  transfer.to_device.pinned: {columns: ["size", "rate", "low", "high"], units: ["B", "GB/s", "GB/s", "GB/s"], parameters: {route: "to_device.pinned", kernel_steps: 0, beyond_caches: 100663296}, rows: [[64, 0.001666, 0.001404, 0.001666], [16384, 0.3668, 0.3357, 0.3668], [262144, 5.142, 4.086, 5.142], [4194304, 10.37, 6.983, 10.37], [201326592, 12.65, 12, 12.65]]}
