kmeter_plugin(glsl_nbody DEVICE gpu MISSING "${kmeter_glsl_missing}" WORKLOADS nbody=naive,tuned
    SOURCES plugin.c API glsl OWN_KERNELS nbody)
