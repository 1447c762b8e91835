# Transfers from 4 KiB to 1 GiB, and the bandwidth of each device's own memory. docs/apis.md has
# the results. For CUDA's managed memory, add: --set 'experiments.0.kernels={kernel: "*", allow: 1}'
name: memory
rounds: 3
experiments:
  - workload: transfer
    inputs: {bytes: [4096, 65536, 1048576, 16777216, 1073741824]}
    roofline: false
  - workload: stream
    inputs: {op: [copy, triad, dot]}
