kmeter_plugin(opencl_nbody DEVICE gpu MISSING "${kmeter_opencl_missing}" WORKLOADS nbody=naive,tuned fma=fma
    SOURCES plugin.c API opencl OWN_KERNELS nbody fma)
