# Transposed and scaled products beside the plain one. docs/performance.md has the results.
#   kmeter run configs/products.yaml FOLDER --set devices=gpu
name: products
inputs: rmat:scale=17,per_row=16
kernels: [cuda_*/auto, cuda_*/cusparse_*, opencl_*/auto, cpu_*/auto, mkl_*/*]
values: random
precision: [f32, f64]
experiments:
  - with: {transpose: [false, true]}
  - with: {alpha: 2, beta: 0.5}
