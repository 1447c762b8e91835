cmake_minimum_required(VERSION 3.22)
project(new_cuda LANGUAGES C CXX)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(kmeter 1.0.0 REQUIRED COMPONENTS cuda formats HINTS "/usr/local")
kmeter_add_plugin(new_cuda_plugin NAME new_cuda SOURCES plugin.c
                  API cuda KERNELS product.cuh LIBRARIES kmeter::formats)
