/* The words in which kernels/ is written, for OpenCL 1.2. Nothing here assumes a warp's size.
 *
 * The build defines KM_VALUE_BYTES, and GROUP, the threads of an ordinary group: a power of two
 * from 32 to 256. A LARGE_KERNEL is launched with THREADS of its own. KM_PTX is defined where the
 * compiler takes NVIDIA's assembly. */
#if KM_VALUE_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

/* Whether one group of a launch can read what another has written. */
#define GROUPS_CAN_MEET 0
#define THREAD ((int)get_local_id(0))
#define THREADS ((int)get_local_size(0))
#define GROUP_ID ((int)get_group_id(0))
#define GROUPS ((int)get_num_groups(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define UNROLL _Pragma("unroll")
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

/* SCRATCH is the launch's local memory. */
#define LARGE_KERNEL(name, ...) __kernel void name(__VA_ARGS__, __local real *SCRATCH)
#define KERNEL(name, ...)                                                                          \
    __attribute__((reqd_work_group_size(GROUP, 1, 1))) LARGE_KERNEL(name, __VA_ARGS__)

/* One that would rather have many registers than many groups on a unit. */
#define ROOMY_KERNEL KERNEL

/* A kernel that is launched with `starts_early` may run before the one ahead of it has ended. It
 * can load its matrix, but must take x and y from this, which waits. OpenCL never starts one early.
 */
#define WHEN_READY(vector) (vector)

/* Sums over teams of `lanes` neighbours, a power of two up to 32 that divides the first's THREAD,
 * and gives the sum to the first. The whole group calls it, with a number of scratch a thread. */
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
