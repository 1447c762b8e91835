file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
kmeter_plugin(cuda_spmv DEVICE gpu MISSING "${kmeter_cuda_missing}"
    WORKLOADS spmv=cusparse_csr,cusparse_coo,cusparse_sell,cusparse_bsr,thrust_coo,${gpu_spmv_kernels}
    SOURCES ${sources} API cuda OWN_KERNELS spmv LIBRARIES CUDA::cusparse)
