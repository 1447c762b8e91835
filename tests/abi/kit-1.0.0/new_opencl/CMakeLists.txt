cmake_minimum_required(VERSION 3.22)
project(new_opencl LANGUAGES C CXX)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(kmeter 1.0.0 REQUIRED COMPONENTS opencl formats HINTS "/usr/local")
kmeter_add_plugin(new_opencl_plugin NAME new_opencl SOURCES plugin.c
                  API opencl KERNELS product.cl LIBRARIES kmeter::formats)
