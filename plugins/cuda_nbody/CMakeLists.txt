kmeter_plugin(cuda_nbody DEVICE gpu MISSING "${kmeter_cuda_missing}" WORKLOADS nbody=naive,tuned fma=fma
    SOURCES plugin.c API cuda OWN_KERNELS nbody fma)
