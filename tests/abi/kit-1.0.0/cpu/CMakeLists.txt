cmake_minimum_required(VERSION 3.22)
project(old_cpu LANGUAGES C)
find_package(kmeter 1.0 REQUIRED COMPONENTS cpu formats)
kmeter_add_plugin(old_cpu SOURCES plugin.c names.c
                  LIBRARIES kmeter::cpu kmeter::formats kmeter::support kmeter::headers)
kmeter_add_plugin(old_workload NAME frozen_1_1 FOLDER "${CMAKE_BINARY_DIR}/workload"
                  SOURCES ../../1.1/plugin.c)
