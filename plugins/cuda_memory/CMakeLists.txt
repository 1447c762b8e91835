kmeter_cuda_sources(kernels evict stream)
kmeter_plugin(cuda_memory DEVICE gpu MISSING "${cuda_missing}" WORKLOADS stream=stream
    SOURCES plugin.c ${kernels} LIBRARIES kmeter_gpu kmeter_cuda)
