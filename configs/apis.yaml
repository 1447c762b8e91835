# CUDA against OpenCL against GLSL against OpenMP. docs/apis.md has the results.
# Whatever cannot run on this machine is left out, with a line that says why.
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
  - workload: launch
    inputs: launch
    precision: u32
  - inputs: stencil27:n=100
    kernels: "*/auto"
    precision: f64
    values: random
    energy: true
