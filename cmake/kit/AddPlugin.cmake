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

# Compiles FILES together, in one precision.
function(kmeter_compile_cuda name precision files)
    list(TRANSFORM files REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
    list(JOIN includes "" includes)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_${precision}.cu")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
         "#define KM_PRECISION_@precision@\n#define KM_PRECISION_NAME \"@precision@\"\n@includes@")
    target_sources(${name} PRIVATE "${source}")
endfunction()

# Embeds FILES for the driver to compile, and HEADERS as the one text km_prelude, which the kit puts
# before each of them.
function(kmeter_embed_kernels name headers files)
    set(prelude "${CMAKE_CURRENT_BINARY_DIR}/${name}_kernels/km_prelude.txt")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}_kernels")
    add_custom_command(OUTPUT "${prelude}" DEPENDS ${headers} VERBATIM
                       COMMAND "${CMAKE_COMMAND}" -E cat ${headers} > "${prelude}")
    kmeter_embed(${name} km_kernel_text "${prelude}" ${files})
endfunction()

# kmeter_add_kernels(TARGET API FILE... [KERNEL_HEADERS file...] [PRECISIONS name...]
#                    [TYPED_KERNELS name...])
function(kmeter_add_kernels name api)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "KERNEL_HEADERS;PRECISIONS;TYPED_KERNELS")
    if(NOT arg_PRECISIONS)
        set(arg_PRECISIONS f32 f64)
    endif()
    set(kit_headers_cuda cuda/dialect.cuh gpu/helpers.cl gpu/numbers.cl)
    set(kit_headers_opencl opencl/dialect.cl gpu/helpers.cl gpu/numbers.cl)
    set(kit_headers_glsl glsl/dialect.comp)
    set(headers scalar_type.h ${kit_headers_${api}})
    set(files gpu/evict.cl gpu/km_cg.cl)
    if(api STREQUAL glsl)
        set(files glsl/evict.comp)
    endif()
    list(TRANSFORM headers PREPEND "${KMETER_KIT_DIR}/")
    list(TRANSFORM files PREPEND "${KMETER_KIT_DIR}/")
    foreach(file IN LISTS arg_KERNEL_HEADERS)
        cmake_path(ABSOLUTE_PATH file)
        list(APPEND headers "${file}")
    endforeach()
    foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH file)
        list(APPEND files "${file}")
    endforeach()
    if(api STREQUAL cuda)
        list(APPEND arg_PRECISIONS f32) # in which the kit runs its own kernel
        list(REMOVE_DUPLICATES arg_PRECISIONS)
        foreach(precision IN LISTS arg_PRECISIONS)
            set(chosen ${files})
            if(arg_TYPED_KERNELS AND NOT precision MATCHES "^f(32|64)$")
                list(JOIN arg_TYPED_KERNELS "|" typed)
                list(FILTER chosen INCLUDE REGEX "/(${typed})$")
            endif()
            kmeter_compile_cuda(${name} ${precision} "${headers};${chosen}")
        endforeach()
    else()
        kmeter_embed_kernels(${name} "${headers}" "${files}")
    endif()
    target_link_libraries(${name} PRIVATE kmeter_${api})
endfunction()

# KM_COMPILER and KM_FLAGS, which a plugin reports so that `compare` can tell two builds apart.
function(kmeter_describe_build name api)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    set(compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
    string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}" flags)
    get_target_property(sources ${name} SOURCES)
    if(sources MATCHES "\\.(cpp|cc|cxx)(;|$)")
        string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" cpp_flags)
        string(APPEND flags ", C++ ${cpp_flags}")
    endif()
    if(api STREQUAL cuda)
        string(STRIP "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}}" cuda_flags)
        string(REPLACE ";" "," architectures "${CMAKE_CUDA_ARCHITECTURES}")
        string(APPEND compiler ", nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
        string(APPEND flags ", nvcc ${cuda_flags} for ${architectures}")
    endif()
    string(REGEX REPLACE "[\"\\;]" "" flags "${flags}")
    target_compile_definitions(${name} PRIVATE
        "$<$<COMPILE_LANGUAGE:C,CXX>:KM_COMPILER=\"${compiler}\";KM_FLAGS=\"${flags}\">")
endfunction()

# kmeter_add_plugin(TARGET SOURCES file... [API cuda|opencl|glsl] [KERNELS file...]
#                   [KERNEL_HEADERS file...] [PRECISIONS name...] [TYPED_KERNELS name...]
#                   [LIBRARIES library...] [NAME name] [FOLDER folder])
# Builds FOLDER/NAME.so; by default the target's name, in the current build folder. Every file of
# KERNELS sees KERNEL_HEADERS. CUDA compiles them in PRECISIONS, by default f32 and f64; OpenCL and
# GLSL compile them when a case runs, in its precision. With TYPED_KERNELS, only the files of those
# names are compiled in the half and the complex precisions.
function(kmeter_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "API;NAME;FOLDER"
                          "SOURCES;KERNELS;KERNEL_HEADERS;PRECISIONS;TYPED_KERNELS;LIBRARIES")
    if(arg_API AND NOT TARGET kmeter_${arg_API})
        message(FATAL_ERROR "API ${arg_API} needs find_package(kmeter COMPONENTS ${arg_API})")
    endif()
    if(NOT arg_FOLDER)
        set(arg_FOLDER "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    add_library(${name} MODULE ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE kmeter_headers ${arg_LIBRARIES})
    if(NOT MSVC)
        target_link_libraries(${name} PRIVATE m)
        target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:--build-id)
    endif()
    if(MINGW) # which then needs none of the compiler's DLLs
        target_link_options(${name} PRIVATE -static)
    elseif(NOT MSVC AND NOT KMETER_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
        target_link_options(${name} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${arg_FOLDER}"
                          C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                          CUDA_VISIBILITY_PRESET hidden)
    if(DEFINED arg_NAME)
        set_target_properties(${name} PROPERTIES OUTPUT_NAME "${arg_NAME}")
    endif()
    kmeter_describe_build(${name} "${arg_API}")
    if(arg_API)
        kmeter_add_kernels(${name} ${arg_API} ${arg_KERNELS}
                           KERNEL_HEADERS ${arg_KERNEL_HEADERS} PRECISIONS ${arg_PRECISIONS}
                           TYPED_KERNELS ${arg_TYPED_KERNELS})
    endif()
endfunction()
