# CUDA against OpenCL against GLSL against OpenMP. docs/apis.md has the results.
# What cannot run on this machine is skipped, with the reason.
name: apis
precision: [f32, f64]
rounds: 5
experiments:
  - workload: nbody
    inputs: {bodies: 4096}
    devices: all
  - workload: nbody
    inputs: {bodies: [16384, 65536]}
    devices: gpu
  - workload: transfer
    inputs: {direction: to_device, bytes: [4096, 65536, 1048576, 16777216, 1073741824]}
    kernels: [pageable, pinned]
    precision: u8
    rounds: 3
  - workload: launch
    inputs: launch
    precision: u32
  - inputs: stencil27:n=100
    kernels: "*/auto"
    precision: f64
    values: random
    energy: true
