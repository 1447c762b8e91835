add_library(kmeter_fft INTERFACE)
target_include_directories(kmeter_fft INTERFACE .)
kmeter_plugin(fft DEVICE cpu SOURCES workload.c reference.c LIBRARIES kmeter_support)
install(FILES fft.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/kmeter")
