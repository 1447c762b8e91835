# SpMV in half and complex numbers. The CPU has no half ones. docs/performance.md has the results.
#   kmeter run configs/precisions.yaml FOLDER --set devices=gpu
name: precisions
inputs: fem:n=24,dof=3
kernels: [cuda_*/auto, cuda_*/cusparse_*, opencl_*/auto, cpu_*/auto, mkl_*/*]
values: random
precision: [f16, bf16, c64, c128]
