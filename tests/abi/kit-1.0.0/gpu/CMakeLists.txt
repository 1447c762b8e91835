# Configure with -DAPI=cuda, opencl or glsl.
cmake_minimum_required(VERSION 3.22)
project(old_gpu LANGUAGES C CXX)
find_package(kmeter 1.0 REQUIRED COMPONENTS ${API} formats)
set(kernels product.cl)
if(API STREQUAL glsl)
    set(kernels product.comp)
endif()
kmeter_add_plugin(old_gpu SOURCES plugin.c names.c API ${API} KERNELS ${kernels}
                  LIBRARIES kmeter::formats)
target_compile_definitions(old_gpu PRIVATE API_${API})
