# Declares the plugins that ship with kmeter.
if(POLICY CMP0174) # MISSING may be empty
    cmake_policy(SET CMP0174 NEW)
endif()
set(KMETER_PLUGIN_DIR "${CMAKE_INSTALL_LIBDIR}/kmeter/plugins")

set(KMETER_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/sdk/include")
set(KMETER_KIT_DIR "${PROJECT_SOURCE_DIR}/sdk/kit")
include(kit/AddPlugin)
include(Probe)

# Adds the folder kernels/WORKLOAD to the caller's arg_* lists. Of its files,
#   common*.cl            are device code that is put before every other file,
#   *.cl, *.cuh, *.comp   are kernels for CUDA and OpenCL, for CUDA alone, and for GLSL,
#   cuda.c, opencl.c      are host code for that API alone.
macro(kmeter_take_own_kernels workload)
    set(folder "${PROJECT_SOURCE_DIR}/kernels/${workload}")
    set(patterns_cuda "${folder}/*.cl" "${folder}/*.cuh")
    set(patterns_opencl "${folder}/*.cl")
    set(patterns_glsl "${folder}/*.comp")
    file(GLOB files CONFIGURE_DEPENDS ${patterns_${arg_API}})
    set(common_files ${files})
    list(FILTER common_files INCLUDE REGEX "/common[^/]*\\.cl$")
    list(FILTER files EXCLUDE REGEX "/common[^/]*\\.cl$")
    list(APPEND arg_KERNEL_HEADERS ${common_files})
    file(GLOB host_files CONFIGURE_DEPENDS "${folder}/${arg_API}.c")
    list(APPEND arg_KERNELS ${files})
    list(APPEND arg_SOURCES ${host_files})
    list(APPEND arg_LIBRARIES kernels_${workload})
endmacro()

# kmeter_plugin(NAME DEVICE kind WORKLOADS workload=kernel,kernel... [MISSING reason]
#               [OWN_KERNELS workload...] the arguments of kmeter_add_plugin...)
# With SCRIPT, the plugin is the file NAME.py.
# A plugin with a MISSING reason is not built. Either way it enters the list of shipped plugins, so
# that its cases get `unavailable` rows where it does not load.
function(kmeter_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SCRIPT" "DEVICE;MISSING;API"
        "WORKLOADS;OWN_KERNELS;SOURCES;KERNELS;KERNEL_HEADERS;PRECISIONS;TYPED_KERNELS;LIBRARIES")
    set(kernels "")
    foreach(entry IN LISTS arg_WORKLOADS)
        string(REGEX MATCHALL "[^=,]+" names "${entry}")
        list(POP_FRONT names workload)
        if(workload STREQUAL spmv AND NOT arg_SCRIPT) # the kit runs each of those inside cg too
            list(APPEND workload cg)
        endif()
        foreach(each IN LISTS workload)
            list(TRANSFORM names REPLACE ".+" "{\"workload\": \"${each}\", \"name\": \"\\0\"}" OUTPUT_VARIABLE items)
            list(APPEND kernels ${items})
        endforeach()
    endforeach()
    list(JOIN kernels ",\n  " kernels)
    string(TOLOWER "${arg_SCRIPT}" script)
    set_property(GLOBAL APPEND PROPERTY kmeter_shipped
        "{\"name\": \"${name}\", \"device\": \"${arg_DEVICE}\", \"script\": ${script}, \"missing\": \"${arg_MISSING}\", \"kernels\": [\n  ${kernels}]}")
    if(arg_SCRIPT)
        configure_file(${name}.py "${PROJECT_BINARY_DIR}/plugins/${name}.py" COPYONLY)
        install(FILES ${name}.py DESTINATION "${KMETER_PLUGIN_DIR}")
        return()
    endif()
    if(arg_MISSING)
        message(STATUS "kmeter: ${name} is off: ${arg_MISSING}")
        file(REMOVE "${PROJECT_BINARY_DIR}/plugins/${name}${CMAKE_SHARED_MODULE_SUFFIX}")
        return()
    endif()
    foreach(workload IN LISTS arg_OWN_KERNELS)
        kmeter_take_own_kernels(${workload})
    endforeach()
    kmeter_add_plugin(${name} FOLDER "${PROJECT_BINARY_DIR}/plugins" SOURCES ${arg_SOURCES}
                      API ${arg_API} KERNELS ${arg_KERNELS} KERNEL_HEADERS ${arg_KERNEL_HEADERS}
                      PRECISIONS ${arg_PRECISIONS} TYPED_KERNELS ${arg_TYPED_KERNELS}
                      LIBRARIES ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${name} DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()

function(kmeter_write_shipped_list)
    get_property(entries GLOBAL PROPERTY kmeter_shipped)
    list(JOIN entries ",\n" entries)
    file(WRITE "${PROJECT_BINARY_DIR}/plugins/shipped.json" "[${entries}]\n")
    install(FILES "${PROJECT_BINARY_DIR}/plugins/shipped.json" DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()
