# How SpMV and memory bandwidth scale with threads. Trim the list to the cores that you have.
name: scaling
x-threads: &threads [1, 2, 4, 8, 16]
experiments:
  - inputs:
      - stencil27:n=90
      - fem:n=44,dof=3
      - rmat:scale=21,per_row=8
    kernels:
      - {kernel: [cpu_openmp/csr, cpu_openmp/auto], threads: *threads}
    values: random
  - workload: stream
    inputs: stream:op=dot,elements=67108864
    kernels:
      - {kernel: cpu_openmp/stream, threads: *threads}
