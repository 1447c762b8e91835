kmeter_plugin(cuda_memory DEVICE gpu MISSING "${kmeter_cuda_missing}"
    WORKLOADS stream=stream,memcpy transfer=pageable,pinned,mapped,unified launch=empty
    SOURCES plugin.c API cuda OWN_KERNELS stream transfer launch)
