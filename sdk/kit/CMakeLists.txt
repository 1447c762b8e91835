# The kit: helper libraries that are installed as source, and compiled into each plugin.

# Builds the C files of FOLDERS as kmeter::NAME, which links the remaining arguments. The three APIs
# are OBJECT libraries, since they define functions that kmeter::gpu calls.
function(kmeter_kit_library name kind folders)
    list(TRANSFORM folders APPEND "/*.c")
    file(GLOB sources CONFIGURE_DEPENDS ${folders})
    add_library(kmeter_${name} ${kind} ${sources})
    add_library(kmeter::${name} ALIAS kmeter_${name})
    target_include_directories(kmeter_${name} PUBLIC .)
    target_link_libraries(kmeter_${name} PUBLIC ${ARGN})
    set_target_properties(kmeter_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_STANDARD 17
                          C_EXTENSIONS ON C_VISIBILITY_PRESET hidden)
endfunction()

kmeter_kit_library(support STATIC ".;tuner" kmeter_headers m)
if(kmeter_formats_missing)
    return()
endif()
kmeter_kit_library(formats STATIC formats kmeter_support OpenMP::OpenMP_C)
kmeter_kit_library(gpu STATIC gpu kmeter_support)
if(NOT kmeter_cpu_missing)
    kmeter_kit_library(cpu STATIC cpu kmeter_formats PkgConfig::kmeter_hwloc)
endif()
if(NOT kmeter_cuda_missing)
    kmeter_kit_library(cuda OBJECT cuda kmeter_gpu CUDA::cudart_static)
endif()
if(NOT kmeter_opencl_missing)
    kmeter_kit_library(opencl OBJECT opencl kmeter_gpu OpenCL::OpenCL)
endif()
if(NOT kmeter_glsl_missing)
    kmeter_kit_library(glsl OBJECT glsl kmeter_gpu OpenGL::EGL OpenGL::OpenGL)
endif()
