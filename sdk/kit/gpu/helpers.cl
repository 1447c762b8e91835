/* Helpers that every CUDA and OpenCL kernel file can use. opencl/dialect.cl explains the dialect.
 */

#define IN(type) GLOBAL const type *RESTRICT
#define OUT(type) GLOBAL type *RESTRICT
#define GLOBAL_THREAD (GROUP_ID * GROUP + THREAD)

/* ONCE(address) loads a value that is read only once. It bypasses the L1 cache where it can. It is
 * not a read-only load, since the compiler would move that behind a later WHEN_READY. */
#if defined(KM_PTX) && !(defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700) /* Pascal lacks the hint   \
                                                                         */
#define DEFINE_ONCE(type, suffix, constraint)                                                      \
    DEVICE OVERLOADED type once(GLOBAL const type *address)                                        \
    {                                                                                              \
        type value;                                                                                \
        asm volatile("ld.global.L1::no_allocate." suffix " %0, [%1];"                              \
                     : "=" constraint(value)                                                       \
                     : "l"(address));                                                              \
        return value;                                                                              \
    }
#if KM_VALUE_BYTES == 4
DEFINE_ONCE(float, "f32", "f")
#else
DEFINE_ONCE(double, "f64", "d")
#endif
DEFINE_ONCE(int, "s32", "r")
DEFINE_ONCE(uint, "u32", "r")
#ifdef KM_HALF
DEFINE_ONCE(ushort, "u16", "h")
#endif
#define ONCE(address) once(address)
#else
#define ONCE(address) (*(address))
#endif

/* Gives thread 0 the sum over the group. `scratch` holds one number for each thread. */
DEVICE real group_sum(real value, LOCAL real *scratch)
{
    value = team_sum(value, 32, scratch);
    if (THREAD % 32 == 0)
        scratch[THREAD] = value;
    BARRIER();
    if (THREAD == 0)
        for (int team = 32; team < GROUP; team += 32)
            value += scratch[team];
    return value;
}

/* Gives thread 0 the sum of `count` numbers, which other groups may just have written. */
DEVICE real array_sum(GLOBAL const volatile real *numbers, int count, LOCAL real *scratch)
{
    real sum = 0;
    for (int i = THREAD; i < count; i += GROUP)
        sum += numbers[i];
    return group_sum(sum, scratch);
}
