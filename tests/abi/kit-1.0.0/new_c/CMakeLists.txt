cmake_minimum_required(VERSION 3.22)
project(new_c LANGUAGES C)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(kmeter 1.0.0 REQUIRED HINTS "/usr/local")
kmeter_add_plugin(new_c_plugin NAME new_c SOURCES plugin.c)
