kmeter_opencl_sources(kernels ${gpu_spmv_files})
kmeter_plugin(opencl_spmv DEVICE gpu MISSING "${opencl_missing}" WORKLOADS spmv=${gpu_spmv_kernels}
    SOURCES plugin.c ${kernels} LIBRARIES kmeter_gpu_spmv kmeter_opencl)
