include(Archive)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET yaml-0.1 jansson libxxhash>=0.8)
find_path(curl_folder curl/curl.h REQUIRED)
find_path(fast_float_folder fast_float/fast_float.h)
find_path(deflate_folder libdeflate.h REQUIRED)
find_library(deflate_library NAMES libdeflate.a deflate REQUIRED)

file(RELATIVE_PATH installed_plugins "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_LIBDIR}/kmeter/plugins")
set(version_source "${CMAKE_CURRENT_BINARY_DIR}/version.c")
add_custom_target(kmeter_version BYPRODUCTS "${version_source}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${version_source}" "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}"
            "-DVERSION=${PROJECT_VERSION}" "-DPLUGINS=${installed_plugins}"
            "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
            -P "${PROJECT_SOURCE_DIR}/cmake/Version.cmake")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
list(REMOVE_ITEM sources ${cli_sources} "${CMAKE_CURRENT_SOURCE_DIR}/worker/library.c")

# Of the folders under os/, only this system's is built.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
file(GLOB os_sources CONFIGURE_DEPENDS os/*/*.c os/*/*.cpp)
list(FILTER os_sources EXCLUDE REGEX "/os/${system}/[^/]*$")
list(REMOVE_ITEM sources ${os_sources} "")

list(FILTER sources EXCLUDE REGEX "/meters/cupti_[^/]*$")
add_library(kmeter_core STATIC ${sources} ${cupti_sources} "${version_source}")
file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/templates/*")
kmeter_embed(kmeter_core km_template_text ${templates})
kmeter_embed(kmeter_core km_page_text "${CMAKE_CURRENT_SOURCE_DIR}/report/style.css"
             "${CMAKE_CURRENT_SOURCE_DIR}/report/script.js")
add_dependencies(kmeter_core kmeter_version)
target_include_directories(kmeter_core PUBLIC . PRIVATE "${curl_folder}" "${deflate_folder}")
if(fast_float_folder)
    target_include_directories(kmeter_core PRIVATE "${fast_float_folder}")
    set_source_files_properties(base/scan_double.cpp PROPERTIES COMPILE_DEFINITIONS KM_HAS_FAST_FLOAT)
else()
    message(STATUS "kmeter: fast_float was not found, so matrices in text are read more slowly")
endif()
target_compile_options(kmeter_core PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>")
target_link_libraries(kmeter_core PUBLIC kmeter_headers kmeter_archive PkgConfig::libraries
                      "${deflate_library}" Threads::Threads ${CMAKE_DL_LIBS} m)
set_source_files_properties(meters/nvtx.c meters/cupti.c ${cupti_sources} PROPERTIES
                            COMPILE_OPTIONS "${profiler_options}")

include(CheckIncludeFile)
# A library that `source` loads on first use, by the name of the version whose header it has seen.
# Where HDF5 is also installed for MPI, Debian's plain name means that one.
function(load_on_use source name header wanted purpose)
    pkg_search_module(${name} QUIET ${name}-serial ${name})
    find_path(${name}_folder ${header} HINTS ${${name}_INCLUDE_DIRS})
    find_library(${name}_library ${name} HINTS ${${name}_LIBRARY_DIRS})
    if(NOT (wanted AND ${name}_folder AND ${name}_library))
        message(STATUS "kmeter: ${purpose} is off: it needs lib${name}-dev")
        return()
    endif()
    set(CMAKE_REQUIRED_INCLUDES ${${name}_folder} ${${name}_INCLUDE_DIRS})
    set(CMAKE_REQUIRED_QUIET ON)
    if(NOT ${name}_compiles)
        unset(${name}_compiles CACHE)
    endif()
    check_include_file(${header} ${name}_compiles)
    if(NOT ${name}_compiles)
        message(STATUS "kmeter: ${purpose} is off: ${${name}_folder}/${header} does not compile. "
                       "If it is for MPI, install the serial one, or set CC=mpicc")
        return()
    endif()
    list(TRANSFORM CMAKE_REQUIRED_INCLUDES PREPEND -idirafter OUTPUT_VARIABLE options)
    file(REAL_PATH "${${name}_library}" path)
    string(REGEX MATCH "lib[^/]*\\.so(\\.[0-9]+)?" soname "${path}")
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${options}"
                                COMPILE_DEFINITIONS "KM_LIBRARY=\"${soname}\"")
endfunction()
load_on_use(sources/matlab_matio.c matio matio.h ${KMETER_MATLAB} "reading MATLAB's files")
load_on_use(sources/matlab_hdf5.c hdf5 hdf5.h ${KMETER_MATLAB} "reading MATLAB's version 7.3")
load_on_use(sources/order_dissection.c metis metis.h ${KMETER_METIS} "nested dissection")

add_executable(kmeter ${cli_sources})
target_link_libraries(kmeter PRIVATE kmeter_core)
set_target_properties(kmeter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS kmeter)
include(os/${system}/Build.cmake OPTIONAL)
