/* Loads and stores of data that is used once, and should leave the caches to x. A load that is not
 * `wanted` gives zeros, and needs no branch. */

#ifdef KM_PTX

DEVICE uint stream_word(GLOBAL const uint *address, bool wanted)
{
    uint word = 0;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p ld.global.cs.u32 %0, [%1]; }"
                 : "+r"(word)
                 : "l"(address), "r"((uint)wanted));
    return word;
}

DEVICE uint4 stream_vector(GLOBAL const uint4 *address, bool wanted)
{
    uint x = 0, y = 0, z = 0, w = 0;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %5, 0;"
                 "@p ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4]; }"
                 : "+r"(x), "+r"(y), "+r"(z), "+r"(w)
                 : "l"(address), "r"((uint)wanted));
    const uint4 vector = {x, y, z, w};
    return vector;
}

DEVICE OVERLOADED void stream_out(GLOBAL km_sum *address, km_sum value)
{
#if defined(KM_PRECISION_c64)
    asm volatile("st.global.cs.v2.f32 [%0], {%1, %2};" ::"l"(address), "f"(value.x), "f"(value.y));
#elif defined(KM_PRECISION_c128)
    asm volatile("st.global.cs.v2.f64 [%0], {%1, %2};" ::"l"(address), "d"(value.x), "d"(value.y));
#elif KM_VALUE_BYTES == 4
    asm volatile("st.global.cs.f32 [%0], %1;" ::"l"(address), "f"(value));
#else
    asm volatile("st.global.cs.f64 [%0], %1;" ::"l"(address), "d"(value));
#endif
}

#ifdef KM_HALF
DEVICE OVERLOADED void stream_out(GLOBAL km_stored *address, km_stored value)
{
    asm volatile("st.global.cs.u16 [%0], %1;" ::"l"(address), "h"(value));
}
#endif

/* Has the last cache fetch a line. */
DEVICE void fetch_line(GLOBAL const km_sum *address)
{
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

/* These hide how a variable was computed. The compiler would otherwise compute it again at each
 * use, to save a register. */
#define KEEP_INT(variable) asm("" : "+r"(variable))
#ifdef __CUDACC__
#define KEEP_POINTER(variable)                                                                     \
    asm("" : "+l"(variable));                                                                      \
    __builtin_assume(__isGlobal(variable))
#else
#define KEEP_POINTER(variable) asm("" : "+l"(variable))
#endif

#else

#define stream_word(address, wanted) ((wanted) ? *(address) : 0)
#define stream_vector(address, wanted) ((wanted) ? *(address) : (uint4)0)
#define stream_out(address, value) (*(address) = (value))
#define fetch_line(address)
#define KEEP_INT(variable)
#define KEEP_POINTER(variable)

#endif
