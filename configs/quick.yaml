# A first look, in seconds. The inputs are generated, so nothing is downloaded.
name: quick
rounds: 5
min_time: 4ms
max_time: 12ms
experiments:
  - inputs:
      - stencil27:n=24
      - rmat:scale=14,per_row=16
    kernels:
      - cpu_openmp/csr
      - cpu_openmp/sell
      - cpu_openmp/auto
      - opencl_spmv/csr_scalar
      - {kernel: cuda_spmv/cusparse_csr, alg: 1}
      - cuda_spmv/auto
  - workload: stream
    inputs: stream:op=triad,elements=4000000
    kernels: cpu_openmp/stream
