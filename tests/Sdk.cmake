# Build rules for the tests of sdk/: the frozen ABIs, the headers, the templates and the kit.

# Plugins that see only a frozen copy of the headers.
test_plugin(frozen toy.c)
target_include_directories(frozen BEFORE PRIVATE abi/1.0)
test_plugin(frozen_1_1 ../abi/1.1/plugin.c)
target_include_directories(frozen_1_1 BEFORE PRIVATE abi/1.1)
test_plugin(frozen_spmv ../abi/kit-1.0.0/new_c/plugin.c)
target_include_directories(frozen_spmv BEFORE PRIVATE abi/1.1)

# abi_probe(NAME SOURCES file... INCLUDES folder...) compiles probes against one set of headers.
function(abi_probe name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDES")
    add_library(abi_${name} OBJECT ${arg_SOURCES})
    target_include_directories(abi_${name} PRIVATE ${arg_INCLUDES})
    target_compile_definitions(abi_${name} PRIVATE LAYOUT=layout_${name}
                               RANDOM_DIGEST=random_digest_${name})
    target_link_libraries(unit_tests PRIVATE abi_${name})
endfunction()
abi_probe(1_0 SOURCES abi/layout.c INCLUDES abi/1.0)
abi_probe(1_1 SOURCES abi/layout.c abi/random.c INCLUDES abi/1.1 abi/1.1/kmeter)
abi_probe(today SOURCES abi/layout.c abi/random.c INCLUDES "${KMETER_INCLUDE_DIR}" ../plugins/fft)

# Compiled here only so that they are checked and linted with the rest.
set(staged "${CMAKE_CURRENT_BINARY_DIR}/templates")
configure_file(../sdk/templates/new_header.h "${staged}/workload.h" COPYONLY)
configure_file(../sdk/templates/new_product.h "${staged}/product.h" COPYONLY)
file(READ ../sdk/templates/new_product.h product)
string(REPLACE "static void TYPED(product)" "template <typename real> static void product" product "${product}")
file(GENERATE OUTPUT "${staged}/product.hpp" CONTENT "${product}")
file(GLOB templates CONFIGURE_DEPENDS ../sdk/templates/*.c ../sdk/templates/*.cpp)
find_package(OpenMP REQUIRED)
add_library(templates OBJECT ${templates})
target_include_directories(templates PRIVATE "${staged}")
target_link_libraries(templates PRIVATE kmeter_formats OpenMP::OpenMP_CXX)

add_library(headers_as_cpp OBJECT plugins/headers.cpp)
target_link_libraries(headers_as_cpp PRIVATE kmeter_formats)

# The unit tests of the kit link it.
target_sources(unit_tests PRIVATE sdk/matrices.c)
target_link_libraries(unit_tests PRIVATE kmeter_formats)

set(apis cuda opencl glsl)
set(files scale.cl scale.cl scale.comp)
foreach(api file IN ZIP_LISTS apis files)
    if(TARGET kmeter_${api})
        kmeter_add_plugin(launches_${api} NAME launches SOURCES sdk/launches/plugin.c
                          FOLDER "${CMAKE_CURRENT_BINARY_DIR}/plugins/launches_${api}"
                          API ${api} KERNELS sdk/launches/${file} KERNEL_HEADERS sdk/launches/index.h)
    endif()
endforeach()
