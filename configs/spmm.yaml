# SpMM against cuSPARSE and MKL. docs/performance.md has the results.
#   kmeter run configs/spmm.yaml FOLDER --set devices=gpu     the matrices in a folder, on the GPU alone
name: spmm
workload: spmm
with: {k: [8, 32, 128], layout: row}
inputs: fem:n=24,dof=3
kernels: [cuda_*/auto, cuda_*/cusparse_*, opencl_*/auto, cpu_*/auto, mkl_*/*]
values: random
precision: f32
