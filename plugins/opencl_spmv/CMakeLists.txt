kmeter_plugin(opencl_spmv DEVICE gpu MISSING "${kmeter_opencl_missing}"
    WORKLOADS spmv=${gpu_spmv_kernels} spmm=${gpu_spmm_kernels}
    SOURCES plugin.c API opencl OWN_KERNELS spmv spmm)
