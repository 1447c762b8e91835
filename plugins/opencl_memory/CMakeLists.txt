kmeter_plugin(opencl_memory DEVICE gpu MISSING "${kmeter_opencl_missing}"
    WORKLOADS stream=stream transfer=pageable,pinned,mapped launch=empty
    SOURCES plugin.c API opencl OWN_KERNELS stream transfer launch)
