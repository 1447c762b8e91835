# What is installed beside the program and its plugins, and the Debian package.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/kmeter")
set(staged "${PROJECT_BINARY_DIR}/to-install")

# The build folder is a package too, so that a plugin can be built against it.
set(include_folder "${KMETER_INCLUDE_DIR}")
set(kit_folder "${KMETER_KIT_DIR}")
set(module_folder "${PROJECT_SOURCE_DIR}/cmake/kit")
configure_file(cmake/kit/kmeterConfig.cmake.in kmeterConfig.cmake @ONLY)
write_basic_package_version_file(kmeterConfigVersion.cmake COMPATIBILITY SameMajorVersion)

# The installed files refer to each other by relative paths, so the prefix can move.
set(from "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/kmeter")
file(RELATIVE_PATH include_folder "${from}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(RELATIVE_PATH kit_folder "${from}" "${CMAKE_INSTALL_FULL_DATADIR}/kmeter/kit")
set(module_folder .)
configure_file(cmake/kit/kmeterConfig.cmake.in "${staged}/kmeterConfig.cmake" @ONLY)
file(RELATIVE_PATH include_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/kmeter.pc.in "${staged}/kmeter.pc" @ONLY)

install(FILES "${staged}/kmeterConfig.cmake" "${PROJECT_BINARY_DIR}/kmeterConfigVersion.cmake"
              cmake/kit/AddPlugin.cmake cmake/kit/Cuda.cmake cmake/kit/Devices.cmake cmake/kit/Embed.cmake
        DESTINATION "${package_folder}")
install(FILES "${staged}/kmeter.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(DIRECTORY sdk/include/kmeter TYPE INCLUDE)
install(DIRECTORY sdk/kit/ DESTINATION "${CMAKE_INSTALL_DATADIR}/kmeter/kit")
install(DIRECTORY configs DESTINATION "${CMAKE_INSTALL_DATADIR}/kmeter")
install(DIRECTORY plugins/fft DESTINATION "${CMAKE_INSTALL_DATADIR}/kmeter/examples"
        PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT "${staged}/kmeter.1" DEPENDS kmeter COMMAND kmeter manual "${staged}/kmeter.1" VERBATIM)
    add_custom_target(manual ALL DEPENDS "${staged}/kmeter.1")
    install(FILES "${staged}/kmeter.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The kmeter authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Measures compute kernels, checks them, and says what changed")
set(CPACK_PACKAGE_DESCRIPTION "A benchmarking framework with plugins for CUDA, OpenCL, OpenGL and CPUs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox, libcurl4, libmatio11, libmetis5")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, gcc, pocl-opencl-icd")
include(CPack)
