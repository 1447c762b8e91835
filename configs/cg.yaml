# Conjugate gradients against cuSPARSE with cuBLAS, and MKL. docs/performance.md has the results.
#   kmeter run configs/cg.yaml FOLDER --set devices=gpu --set dispatch=stream,graph
name: cg
workload: cg
with: {steps: 20}
inputs: stencil27:n=48
kernels: [cuda_*/auto, cuda_*/cusparse_*, opencl_*/auto, cpu_*/auto, mkl_*/*]
values: random
precision: [f32, f64]
