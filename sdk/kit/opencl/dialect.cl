/* The dialect in which one kernel file serves CUDA and OpenCL: its OpenCL 1.2 side. Nothing here
 * assumes a warp's size. A group is CUDA's block, and local memory its shared memory.
 *
 * The kit defines KM_PRECISION_name (see scalar_type.h), and GROUP, the default number of threads
 * in a group: a power of two from 32 to 256. KM_PTX is defined where the compiler takes NVIDIA's
 * assembly. */
#if KM_VALUE_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef KM_VALUE_TYPE real;

/* Whether one group of a launch can read what another has written. */
#define GROUPS_CAN_MEET 0

/* This thread's index in its group, the group's size, its index, and the number of groups. The
 * plain names are for the first dimension. */
#define THREAD ((int)get_local_id(0))
#define THREADS ((int)get_local_size(0))
#define GROUP_ID ((int)get_group_id(0))
#define GROUPS ((int)get_num_groups(0))
#define KM_THREAD_Y ((int)get_local_id(1))
#define KM_THREAD_Z ((int)get_local_id(2))
#define KM_THREADS_Y ((int)get_local_size(1))
#define KM_THREADS_Z ((int)get_local_size(2))
#define KM_GROUP_ID_Y ((int)get_group_id(1))
#define KM_GROUP_ID_Z ((int)get_group_id(2))
#define KM_GROUPS_Y ((int)get_num_groups(1))
#define KM_GROUPS_Z ((int)get_num_groups(2))

#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define UNROLL _Pragma("unroll")
#define KM_DO_NOT_UNROLL _Pragma("unroll 1")
#define KM_POPCOUNT popcount
#define KM_LEADING_ZEROS clz
#define DEVICE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define LOCAL_ARRAY __local /* declares one, in a kernel's outermost block */
#ifdef KM_PTX
#define RESTRICT restrict
#else
#define RESTRICT /* Oclgrind cannot run what inlining makes of it */
#endif
#define OVERLOADED __attribute__((overloadable))

/* A KERNEL runs in groups of GROUP threads, and a LARGE_KERNEL in groups of any size and shape. In
 * both, SCRATCH points to the launch's `local_bytes` of local memory. */
#define LARGE_KERNEL(name, ...) __kernel void name(__VA_ARGS__, __local real *SCRATCH)
#define KERNEL(name, ...)                                                                          \
    __attribute__((reqd_work_group_size(GROUP, 1, 1))) LARGE_KERNEL(name, __VA_ARGS__)

/* A KERNEL that may use more registers, at the price of fewer groups on each compute unit. */
#define ROOMY_KERNEL KERNEL
/* A LARGE_KERNEL that may use all the registers that one group of so many threads can have. */
#define KM_KERNEL_UP_TO(threads, name, ...) LARGE_KERNEL(name, __VA_ARGS__)

/* SCRATCH from its first multiple of 16 bytes on. */
#define KM_VECTOR_SCRATCH ((LOCAL uint4 *)((LOCAL char *)SCRATCH + (-(size_t)SCRATCH & 15)))

/* A kernel that is launched with `starts_early` may run before the one ahead of it has ended. It
 * may load constant data at once, but must reach its input and output through WHEN_READY, which
 * waits. OpenCL never starts a kernel early. */
#define WHEN_READY(vector) (vector)
/* Lets such a kernel start as soon as a unit has room for it, and not only once this one ends. */
#define KM_LET_NEXT_START()

/* Sums over each team of `lanes` neighbouring threads, and gives the sum to the team's first.
 * `lanes` is a power of two up to 32, and a team starts at a multiple of it. The whole group must
 * call this. `scratch` holds one number for each thread. */
DEVICE real team_sum(real value, int lanes, LOCAL real *scratch)
{
    scratch[THREAD] = value;
    BARRIER();
    if ((THREAD & (lanes - 1)) == 0)
        for (int lane = 1; lane < lanes; lane++)
            value += scratch[THREAD + lane];
    BARRIER();
    return value;
}

/* Adds atomically to local memory. In f64 it needs an extension. */
#if KM_VALUE_BYTES == 4
typedef uint real_bits;
#define as_real as_float
#define as_real_bits as_uint
#define exchange_if atomic_cmpxchg
#elif defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
typedef ulong real_bits;
#define as_real as_double
#define as_real_bits as_ulong
#define exchange_if atom_cmpxchg
#endif

#if defined(KM_PTX)
DEVICE void local_add(LOCAL real *address, real value)
{
#if KM_VALUE_BYTES == 4
    asm volatile("red.shared.add.f32 [%0], %1;" ::"l"((ulong)address), "f"(value) : "memory");
#else
    asm volatile("red.shared.add.f64 [%0], %1;" ::"l"((ulong)address), "d"(value) : "memory");
#endif
}
#elif defined(exchange_if)
DEVICE void local_add(LOCAL real *address, real value)
{
    volatile LOCAL real_bits *bits = (volatile LOCAL real_bits *)address;
    real_bits expected, seen = 0; /* a guess, since a plain load would race */
    do {
        expected = seen;
        seen = exchange_if(bits, expected, as_real_bits(as_real(expected) + value));
    } while (seen != expected);
}
#endif
