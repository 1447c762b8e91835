/* The dialect in which one kernel file serves CUDA and OpenCL: its CUDA side. opencl/dialect.cl
 * explains each word. */
#include "cuda/registry.h"

#define KM_REAL KM_VALUE_TYPE
using real = KM_VALUE_TYPE;
using uint = unsigned int;
using ushort = unsigned short;

#define KM_PTX
#define OVERLOADED
#define GROUP 256
#define GROUPS_CAN_MEET 1
#define THREAD ((int)threadIdx.x)
#define THREADS ((int)blockDim.x)
#define GROUP_ID ((int)blockIdx.x)
#define GROUPS ((int)gridDim.x)
#define KM_THREAD_Y ((int)threadIdx.y)
#define KM_THREAD_Z ((int)threadIdx.z)
#define KM_THREADS_Y ((int)blockDim.y)
#define KM_THREADS_Z ((int)blockDim.z)
#define KM_GROUP_ID_Y ((int)blockIdx.y)
#define KM_GROUP_ID_Z ((int)blockIdx.z)
#define KM_GROUPS_Y ((int)gridDim.y)
#define KM_GROUPS_Z ((int)gridDim.z)
#define BARRIER() __syncthreads()
#define UNROLL _Pragma("unroll")
#define KM_DO_NOT_UNROLL _Pragma("unroll 1")
#define KM_POPCOUNT __popc
#define KM_LEADING_ZEROS __clz
#define DEVICE static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define LOCAL_ARRAY __shared__
#define RESTRICT __restrict__

extern __shared__ __align__(16) char km_scratch[];
#define SCRATCH ((real *)km_scratch)
#define KM_VECTOR_SCRATCH ((uint4 *)km_scratch)

#define BOUNDED_KERNEL(bounds, name, ...)                                                          \
    static __global__ void __launch_bounds__ bounds name(__VA_ARGS__);                             \
    static const km_cuda_entry name##_entry = {#name, sizeof(real), (const void *)name,            \
                                               km_cuda_register(&name##_entry),                    \
                                               KM_PRECISION_NAME};                                 \
    static __global__ void __launch_bounds__ bounds name(__VA_ARGS__)
#define KERNEL(name, ...) BOUNDED_KERNEL((GROUP), name, __VA_ARGS__)
#define ROOMY_KERNEL(name, ...) BOUNDED_KERNEL((GROUP, 2), name, __VA_ARGS__)
#define LARGE_KERNEL(name, ...) BOUNDED_KERNEL((1024), name, __VA_ARGS__)
#define KM_KERNEL_UP_TO(threads, name, ...) BOUNDED_KERNEL((threads, 1), name, __VA_ARGS__)

/* Passing the pointer through keeps the compiler from moving its loads above the wait. */
template <typename type>
DEVICE type *when_ready(type *vector)
{
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" : "+l"(vector)::"memory");
    __builtin_assume(__isGlobal(vector));
#endif
    return vector;
}
#define WHEN_READY(vector) when_ready(vector)

#if __CUDA_ARCH__ >= 900
#define KM_LET_NEXT_START() asm volatile("griddepcontrol.launch_dependents;")
#else
#define KM_LET_NEXT_START()
#endif

/* What OpenCL's float2 and double2 can do; see gpu/numbers.cl. */
template <typename part>
struct __align__(2 * sizeof(part)) km_pair_of
{
    part x, y;
    km_pair_of() = default;
    __device__ km_pair_of(part both) : x(both), y(both)
    {
    }
    __device__ km_pair_of(part first, part second) : x(first), y(second)
    {
    }
    __device__ void operator+=(km_pair_of other)
    {
        *this = *this + other;
    }
    friend __device__ km_pair_of operator+(km_pair_of a, km_pair_of b)
    {
        return {a.x + b.x, a.y + b.y};
    }
    friend __device__ km_pair_of operator*(part factor, km_pair_of a)
    {
        return {factor * a.x, factor * a.y};
    }
};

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
