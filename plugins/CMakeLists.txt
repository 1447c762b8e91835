include(Devices)
add_subdirectory(common)

set(gpu_spmv_kernels csr_scalar,csr_vector,csr_merge,coo,ell,hyb,dia,sell,row_blocks,slices,column_blocks,auto)
set(gpu_spmv_files evict pieces csr padded segmented slices row_blocks column_blocks)
foreach(name cpu_openmp cuda_spmv cuda_memory opencl_spmv opencl_memory mkl_spmv rsb_spmv)
    add_subdirectory(${name})
endforeach()
