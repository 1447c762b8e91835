include(kit/Devices)
add_subdirectory(common)

set(gpu_spmv_kernels csr_scalar,csr_vector,csr_merge,coo,ell,hyb,dia,sell,row_blocks,slices,column_blocks,auto)
set(gpu_spmv_files pieces.cl csr.cl padded.cl segmented.cl slices.cl row_blocks.cl column_blocks.cl)

foreach(name cpu_openmp cuda_spmv cuda_memory cuda_nbody cuda_fft opencl_spmv opencl_memory
             opencl_nbody glsl_nbody mkl_spmv rsb_spmv fft fftw_fft)
    add_subdirectory(${name})
endforeach()
