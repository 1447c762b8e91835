file(GLOB sources CONFIGURE_DEPENDS *.c)
kmeter_plugin(cpu_openmp DEVICE cpu MISSING "${kmeter_cpu_missing}"
    WORKLOADS spmv=csr,csr_merge,coo,ell,hyb,dia,sell,slices,blocks,column_blocks,auto
              spmm=csr,panels,auto stream=stream nbody=naive,tuned fma=fma
    SOURCES ${sources} LIBRARIES kmeter_cpu)
if(kmeter_cpu_missing)
    return()
endif()

set(isas portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND isas avx2 avx512)
endif()
set(avx2_flags -mavx2 -mfma)
if(MINGW) # GCC there aligns the stack to 16 bytes, and spills wider vectors as if it were more
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
endif()
set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512bw -mavx512dq)
file(GLOB bodies CONFIGURE_DEPENDS bodies/*.c)
foreach(isa IN LISTS isas)
    foreach(precision f32 f64)
        set(variant ${precision}_${isa})
        add_library(bodies_${variant} OBJECT ${bodies})
        target_compile_definitions(bodies_${variant} PRIVATE KM_VARIANT=${variant} KM_ISA_${isa}
                                   KM_PRECISION_${precision})
        target_compile_options(bodies_${variant} PRIVATE ${${isa}_flags} -fno-math-errno)
        if(KMETER_SANITIZE) # UBSan takes minutes over the inlining of an optimized build
            target_compile_options(bodies_${variant} PRIVATE -O0)
        endif()
        target_link_libraries(bodies_${variant} PRIVATE kmeter_cpu)
        target_link_libraries(cpu_openmp PRIVATE bodies_${variant})
    endforeach()
endforeach()
