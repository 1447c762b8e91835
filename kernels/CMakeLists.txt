# kmeter's own GPU kernels, a folder for each workload. A plugin takes a folder with OWN_KERNELS; see
# cmake/Plugins.cmake. Here each folder's host side becomes the library kernels_WORKLOAD.
if(NOT TARGET kmeter_gpu)
    return()
endif()
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */kernels.h)
foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH workload)
    file(GLOB sources CONFIGURE_DEPENDS ${workload}/*.c)
    list(FILTER sources EXCLUDE REGEX "/(cuda|opencl|glsl)\\.c$")
    add_library(kernels_${workload} STATIC ${sources})
    target_include_directories(kernels_${workload} PUBLIC .)
    target_link_libraries(kernels_${workload} PUBLIC kmeter_gpu kmeter_formats)
endforeach()
