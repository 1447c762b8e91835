# Declares the plugins that ship with kmeter.
if(POLICY CMP0174) # MISSING may be empty
    cmake_policy(SET CMP0174 NEW)
endif()
set(KMETER_PLUGIN_DIR "${CMAKE_INSTALL_LIBDIR}/kmeter/plugins")

set(KMETER_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/sdk/include")
set(KMETER_KIT_DIR "${PROJECT_SOURCE_DIR}/plugins/common")
include(kit/AddPlugin)

# kmeter_plugin(NAME DEVICE kind WORKLOADS workload=kernel,kernel... [MISSING reason]
#               the arguments of kmeter_add_plugin...)
# A plugin with a reason is not built. Either way it enters the list of shipped plugins, from which
# its cases get `unavailable` rows where it does not load.
function(kmeter_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DEVICE;MISSING" "WORKLOADS;SOURCES;API;KERNELS;LIBRARIES")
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
    kmeter_add_plugin(${name} FOLDER "${PROJECT_BINARY_DIR}/plugins" SOURCES ${arg_SOURCES}
                      API ${arg_API} KERNELS ${arg_KERNELS} LIBRARIES ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${name} DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()

function(kmeter_write_shipped_list)
    get_property(entries GLOBAL PROPERTY kmeter_shipped)
    list(JOIN entries ",\n" entries)
    file(WRITE "${PROJECT_BINARY_DIR}/plugins/shipped.json" "[${entries}]\n")
    install(FILES "${PROJECT_BINARY_DIR}/plugins/shipped.json" DESTINATION "${KMETER_PLUGIN_DIR}")
endfunction()
