file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
set(missing "${kmeter_cuda_missing}")
if(NOT missing AND NOT TARGET CUDA::cusparse)
    set(missing "it was built without cuSPARSE. Install that part of the CUDA Toolkit and rebuild")
endif()
kmeter_plugin(cuda_spmv DEVICE gpu MISSING "${missing}"
    WORKLOADS spmv=cusparse_csr,cusparse_coo,cusparse_sell,cusparse_bsr,thrust_coo,${gpu_spmv_kernels}
              spmm=cusparse_csr,${gpu_spmm_kernels}
    SOURCES ${sources} API cuda OWN_KERNELS spmv spmm KERNELS cublas_cg.cuh
    PRECISIONS f32 f64 f16 bf16 c64 c128
    TYPED_KERNELS csr.cl slices.cl pieces.cl pack_csr.cl packed_csr.cl bands.cl panels.cl csr_rows.cl
    LIBRARIES CUDA::cusparse ${CMAKE_DL_LIBS})
if(NOT missing) # bsrmv is deprecated from CUDA 13.1 on
    kmeter_probe(KMETER_HAS_BSRMV cusparse.h cusparseDbsrmv LIBRARIES CUDA::cusparse)
    target_compile_definitions(cuda_spmv PRIVATE KM_HAS_BSRMV=$<BOOL:${KMETER_HAS_BSRMV}>
                               KM_HAS_CUBLAS=$<TARGET_EXISTS:CUDA::cublas>)
endif()
