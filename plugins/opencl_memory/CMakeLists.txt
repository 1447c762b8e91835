kmeter_opencl_sources(kernels evict stream)
kmeter_plugin(opencl_memory DEVICE gpu MISSING "${opencl_missing}" WORKLOADS stream=stream
    SOURCES plugin.c ${kernels} LIBRARIES kmeter_gpu kmeter_opencl)
