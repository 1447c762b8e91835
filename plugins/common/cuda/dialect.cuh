/* The words in which kernels/ is written, for CUDA. opencl/dialect.cl explains them. */
#include "cuda/registry.h"

using real = KM_REAL;
using uint = unsigned int;
using ushort = unsigned short;

#define GROUP 256
#define GROUPS_CAN_MEET 1
#define THREAD ((int)threadIdx.x)
#define THREADS ((int)blockDim.x)
#define GROUP_ID ((int)blockIdx.x)
#define GROUPS ((int)gridDim.x)
#define BARRIER() __syncthreads()
#define UNROLL _Pragma("unroll")
#define DEVICE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define RESTRICT __restrict__

extern __shared__ __align__(16) char km_scratch[];
#define SCRATCH ((real *)km_scratch)

#define SIZED_KERNEL(threads, name, ...) \
    static __global__ void __launch_bounds__(threads) name(__VA_ARGS__); \
    static const km_cuda_entry name##_entry = {#name, sizeof(real), (const void *)name, km_cuda_register(&name##_entry)}; \
    static __global__ void __launch_bounds__(threads) name(__VA_ARGS__)
#define KERNEL(name, ...) SIZED_KERNEL(GROUP, name, __VA_ARGS__)
#define LARGE_KERNEL(name, ...) SIZED_KERNEL(1024, name, __VA_ARGS__)

#define DEFINE_ONCE(type, suffix, constraint) \
    DEVICE type once(const type *address) \
    { \
        type value; \
        asm("ld.global.nc.L1::no_allocate." suffix " %0, [%1];" : "=" constraint(value) : "l"(address)); \
        return value; \
    }
#if KM_VALUE_BYTES == 4
DEFINE_ONCE(float, "f32", "f")
#else
DEFINE_ONCE(double, "f64", "d")
#endif
DEFINE_ONCE(int, "s32", "r")
DEFINE_ONCE(uint, "u32", "r")
#define ONCE(address) once(address)

DEVICE real team_sum(real value, int lanes, real *)
{
    for (int distance = 1; distance < 32 && __any_sync(~0U, distance < lanes); distance *= 2) {
        const real other = __shfl_xor_sync(~0U, value, distance);
        value += distance < lanes ? other : 0;
    }
    return value;
}

DEVICE void local_add(real *address, real value)
{
    atomicAdd(address, value);
}
