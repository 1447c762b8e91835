# Declares the plugins that ship with kmeter.
if(POLICY CMP0174) # MISSING may be empty
    cmake_policy(SET CMP0174 NEW)
endif()
set(KMETER_PLUGIN_DIR "${CMAKE_INSTALL_LIBDIR}/kmeter/plugins")

add_library(kmeter_headers INTERFACE)
target_include_directories(kmeter_headers INTERFACE "${PROJECT_SOURCE_DIR}/core/include")

# kmeter_module(NAME FOLDER SOURCE...) builds FOLDER/NAME.so against the public headers alone.
function(kmeter_module name folder)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE kmeter_headers m)
    target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
    if(NOT KMETER_SANITIZE)
        target_link_options(${name} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${folder}")
endfunction()

# What a plugin reports as its compiler and flags.
function(kmeter_describe_build name)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    set(compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
    string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}" flags)
    if("${ARGN}" MATCHES "cuda")
        string(STRIP "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}}" cuda_flags)
        string(REPLACE ";" "," architectures "${CMAKE_CUDA_ARCHITECTURES}")
        string(APPEND compiler ", nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
        string(APPEND flags ", nvcc ${cuda_flags} for ${architectures}")
    endif()
    string(REGEX REPLACE "[\"\\;]" "" flags "${flags}")
    target_compile_definitions(${name} PRIVATE
        "$<$<COMPILE_LANGUAGE:C>:KM_COMPILER=\"${compiler}\";KM_FLAGS=\"${flags}\">")
endfunction()

# kmeter_plugin(NAME DEVICE kind WORKLOADS workload=kernel,kernel... [MISSING reason]
#               SOURCES file... LIBRARIES library...)
# A plugin with a reason is not built. Either way it enters the list of shipped plugins, from which
# its cases get `unavailable` rows where it does not load.
function(kmeter_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEVICE;MISSING" "WORKLOADS;SOURCES;LIBRARIES")
    set(kernels "")
    foreach(entry IN LISTS arg_WORKLOADS)
        string(REGEX MATCHALL "[^=,]+" names "${entry}")
        list(POP_FRONT names workload)
        list(TRANSFORM names REPLACE ".+" "{\"workload\": \"${workload}\", \"name\": \"\\0\"}")
        list(APPEND kernels ${names})
    endforeach()
    list(JOIN kernels ",\n  " kernels)
    set_property(GLOBAL APPEND PROPERTY kmeter_shipped
        "{\"name\": \"${name}\", \"device\": \"${arg_DEVICE}\", \"missing\": \"${arg_MISSING}\", \"kernels\": [\n  ${kernels}]}")
    if(arg_MISSING)
        message(STATUS "kmeter: ${name} is off: ${arg_MISSING}")
        file(REMOVE "${PROJECT_BINARY_DIR}/plugins/${name}.so")
        return()
    endif()
    kmeter_module(${name} "${PROJECT_BINARY_DIR}/plugins" ${arg_SOURCES})
    kmeter_describe_build(${name} ${arg_LIBRARIES})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${name} DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()

function(kmeter_write_shipped_list)
    get_property(entries GLOBAL PROPERTY kmeter_shipped)
    list(JOIN entries ",\n" entries)
    file(WRITE "${PROJECT_BINARY_DIR}/plugins/shipped.json" "[${entries}]\n")
    install(FILES "${PROJECT_BINARY_DIR}/plugins/shipped.json" DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()
