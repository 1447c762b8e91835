set(missing "${kmeter_cuda_missing}")
if(NOT missing AND NOT TARGET CUDA::cufft)
    set(missing "it was built without cuFFT. Install that part of the CUDA Toolkit and rebuild")
endif()
kmeter_plugin(cuda_fft DEVICE gpu MISSING "${missing}" WORKLOADS fft=cufft
    SOURCES plugin.c API cuda LIBRARIES kmeter_fft CUDA::cufft)
