include(Archive)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET yaml-0.1 jansson libxxhash>=0.8)
find_path(curl_folder curl/curl.h REQUIRED)
find_path(fast_float_folder fast_float/fast_float.h REQUIRED)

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
list(REMOVE_ITEM sources ${cli_sources})

# Of the folders under os/, only this system's is built.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
file(GLOB os_sources CONFIGURE_DEPENDS os/*/*.c)
list(FILTER os_sources EXCLUDE REGEX "/os/${system}/[^/]*$")
list(REMOVE_ITEM sources ${os_sources} "")

add_library(kmeter_core STATIC ${sources} "${version_source}")
file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/templates/*")
kmeter_embed(kmeter_core km_template_text ${templates})
kmeter_embed(kmeter_core km_page_text "${CMAKE_CURRENT_SOURCE_DIR}/report/style.css"
             "${CMAKE_CURRENT_SOURCE_DIR}/report/script.js")
add_dependencies(kmeter_core kmeter_version)
target_include_directories(kmeter_core PUBLIC . PRIVATE "${fast_float_folder}" "${curl_folder}")
target_compile_options(kmeter_core PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>")
target_link_libraries(kmeter_core PUBLIC kmeter_headers kmeter_archive PkgConfig::libraries
                      Threads::Threads ${CMAKE_DL_LIBS} m)

add_executable(kmeter ${cli_sources})
target_link_libraries(kmeter PRIVATE kmeter_core)
set_target_properties(kmeter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                      INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS kmeter)
