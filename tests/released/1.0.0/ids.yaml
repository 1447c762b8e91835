# A case on each side of every axis that release 1.0.0 has.
rounds: 1
max_time: 0s
roofline: false
experiments:
  - inputs: [m.mtx, "stencil7:n=3", "uniform:rows=9,per_row=2,seed=5", "fem:n=2,dof=3"]
    kernels: [cpu_openmp/csr, {kernel: cpu_openmp/ell, threads: 1, max_padding: [50, 1e2]}]
    values: [stored, random]
  - {inputs: "dense:n=4", kernels: cpu_openmp/coo, precision: [f32, f64], cache: [warm, cold]}
  - {workload: stream, inputs: "stream:elements=64", kernels: cpu_openmp}
  - {workload: nbody, inputs: "nbody:bodies=8", kernels: cpu_openmp, precision: f32}
  - {workload: fma, inputs: "fma:chains=64,steps=8", kernels: cpu_openmp}
