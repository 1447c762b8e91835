file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
kmeter_cuda_sources(kernels ${gpu_spmv_files})
kmeter_plugin(cuda_spmv DEVICE gpu MISSING "${cuda_missing}"
    WORKLOADS spmv=cusparse_csr,cusparse_coo,cusparse_sell,cusparse_bsr,thrust_coo,${gpu_spmv_kernels}
    SOURCES ${sources} ${kernels} LIBRARIES kmeter_gpu_spmv kmeter_cuda CUDA::cusparse)
