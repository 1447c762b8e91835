# Our GPU kernels against cuSPARSE and ViennaCL. docs/performance.md has the results, and names the real set.
#   kmeter run configs/gpu-speed.yaml                    the large set
#   kmeter run configs/gpu-speed.yaml FOLDER             the matrices in a folder instead
name: gpu-speed
inputs:
  - stencil7:n=200
  - stencil27:n=128
  - fem:n=64,dof=3
  - band:rows=2000000,per_row=24,width=10000
  - uniform:rows=2097152,per_row=16
  - rmat:scale=21,per_row=16
kernels:
  - cuda_spmv/auto
  - cuda_spmv/cusparse_*
  - opencl_spmv/auto
  - viennacl_spmv
devices: gpu
values: random
precision: [f32, f64]
