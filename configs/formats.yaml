# The classic experiment (Bell and Garland 2009): CSR, COO and HYB against cuSPARSE, in f32.
# For matrices of your own: kmeter run configs/formats.yaml FOLDER
name: formats
inputs:
  - dense:n=2000
  - stencil7:n=100
  - fem:n=28,dof=3
  - band:rows=200000,per_row=24,width=1000
  - rmat:scale=19,per_row=8
kernels:
  - cuda_spmv/cusparse_csr
  - cuda_spmv/csr_scalar
  - cuda_spmv/csr_vector
  - cuda_spmv/coo
  - cuda_spmv/hyb
precision: f32
