# Builds plugins, in kmeter's tree and outside it. KMETER_INCLUDE_DIR has the public headers, and
# KMETER_KIT_DIR the helpers' sources.
add_library(kmeter_headers INTERFACE)
add_library(kmeter::headers ALIAS kmeter_headers)
target_include_directories(kmeter_headers INTERFACE "${KMETER_INCLUDE_DIR}")

# kmeter_embed(TARGET SYMBOL FILE...) adds the function that Embed.cmake describes.
function(kmeter_embed target symbol)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_${symbol}.c")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
    add_custom_command(OUTPUT "${source}" DEPENDS ${ARGN} "${script}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${source}" "-DSYMBOL=${symbol}" "-DFILES=${ARGN}"
                -P "${script}")
    target_sources(${target} PRIVATE "${source}")
endfunction()

# Compiles the kernel files once in each precision.
function(kmeter_compile_cuda name)
    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
    list(JOIN includes "" includes)
    set(types float double)
    set(sizes 4 8)
    foreach(type bytes IN ZIP_LISTS types sizes)
        set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_${type}.cu")
        file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
             "#define KM_REAL @type@\n#define KM_VALUE_BYTES @bytes@\n#include \"cuda/dialect.cuh\"\n@includes@")
        target_sources(${name} PRIVATE "${source}")
    endforeach()
endfunction()

# A kernel file is the caller's own, or else one of the kit's.
function(kmeter_add_kernels name api)
    set(files "")
    foreach(file IN LISTS ARGN)
        if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
            list(APPEND files "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
        else()
            cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${KMETER_KIT_DIR}/kernels")
            list(APPEND files "${file}")
        endif()
    endforeach()
    set(shared "${KMETER_KIT_DIR}/kernels/reduce.cl" "${KMETER_KIT_DIR}/kernels/evict.cl")
    if(api STREQUAL cuda)
        kmeter_compile_cuda(${name} ${shared} ${files})
    elseif(api STREQUAL opencl)
        kmeter_embed(${name} km_kernel_text "${KMETER_KIT_DIR}/opencl/dialect.cl" ${shared} ${files})
    else()
        kmeter_embed(${name} km_kernel_text "${KMETER_KIT_DIR}/glsl/dialect.comp"
                     "${KMETER_KIT_DIR}/glsl/evict.comp" ${files})
    endif()
    target_link_libraries(${name} PRIVATE kmeter_${api})
endfunction()

# KM_COMPILER and KM_FLAGS, which a plugin reports so that `compare` can tell two builds apart.
function(kmeter_describe_build name api)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    set(compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
    string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}" flags)
    if(api STREQUAL cuda)
        string(STRIP "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}}" cuda_flags)
        string(REPLACE ";" "," architectures "${CMAKE_CUDA_ARCHITECTURES}")
        string(APPEND compiler ", nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
        string(APPEND flags ", nvcc ${cuda_flags} for ${architectures}")
    endif()
    string(REGEX REPLACE "[\"\\;]" "" flags "${flags}")
    target_compile_definitions(${name} PRIVATE
        "$<$<COMPILE_LANGUAGE:C>:KM_COMPILER=\"${compiler}\";KM_FLAGS=\"${flags}\">")
endfunction()

# kmeter_add_plugin(TARGET SOURCES file... [API cuda|opencl|glsl] [KERNELS file...]
#                   [LIBRARIES library...] [NAME name] [FOLDER folder])
# Builds FOLDER/NAME.so; by default the target's name, in the current build folder.
function(kmeter_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "API;NAME;FOLDER" "SOURCES;KERNELS;LIBRARIES")
    if(arg_API AND NOT TARGET kmeter_${arg_API})
        message(FATAL_ERROR "API ${arg_API} needs find_package(kmeter COMPONENTS ${arg_API})")
    endif()
    if(NOT arg_FOLDER)
        set(arg_FOLDER "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    add_library(${name} MODULE ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE kmeter_headers m ${arg_LIBRARIES})
    target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:--build-id)
    if(NOT KMETER_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
        target_link_options(${name} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${arg_FOLDER}"
                          C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
    if(DEFINED arg_NAME)
        set_target_properties(${name} PROPERTIES OUTPUT_NAME "${arg_NAME}")
    endif()
    kmeter_describe_build(${name} "${arg_API}")
    if(arg_API)
        kmeter_add_kernels(${name} ${arg_API} ${arg_KERNELS})
    endif()
endfunction()
