cmake_minimum_required(VERSION 3.22)
project(@NAME@ LANGUAGES C)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

find_package(kmeter @VERSION@ REQUIRED HINTS "@PREFIX@")
kmeter_add_plugin(@NAME@_plugin NAME @NAME@ SOURCES plugin.c)
