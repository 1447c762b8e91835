# The plugins that ship with kmeter, a folder each.

# The kernels of kernels/spmv and kernels/spmm, which the CUDA and the OpenCL plugin both list.
set(gpu_spmv_kernels csr_scalar,csr_vector,csr_merge,coo,ell,hyb,dia,sell,row_blocks,slices,column_blocks,packed_csr,auto)
set(gpu_spmm_kernels csr,panels,auto)

foreach(name cpu_openmp cuda_spmv cuda_memory cuda_nbody cuda_fft opencl_spmv opencl_memory
             opencl_nbody glsl_nbody mkl_spmv rsb_spmv eigen_spmv graphblas_spmv kokkos_spmv
             petsc_spmv viennacl_spmv fft fftw_fft python)
    add_subdirectory(${name})
endforeach()
