/* The dense matrices of SpMM. */

#define DENSE_PARAMETERS int k, int by_rows, int x_rows, int y_rows, IN(km_stored) x, OUT(km_sum) y
#define DENSE_ARGUMENTS k, by_rows, x_rows, y_rows, x, y

/* Where row i of column j is, in X or Y. */
DEVICE size_t dense_place(int k, bool by_rows, int rows, int i, int j)
{
    return by_rows ? (size_t)i * k + j : (size_t)j * rows + i;
}

/* As in common_streaming.cl: these leave the caches to X. */
#if defined(KM_PTX) && !defined(KM_COMPLEX)

DEVICE int stream_index(GLOBAL const int *address)
{
    int index;
    asm volatile("ld.global.cs.s32 %0, [%1];" : "=r"(index) : "l"(address));
    return index;
}

DEVICE km_stored stream_value(GLOBAL const km_stored *address)
{
    km_stored value;
#if defined(KM_HALF)
    asm volatile("ld.global.cs.u16 %0, [%1];" : "=h"(value) : "l"(address));
#elif KM_VALUE_BYTES == 4
    asm volatile("ld.global.cs.f32 %0, [%1];" : "=f"(value) : "l"(address));
#else
    asm volatile("ld.global.cs.f64 %0, [%1];" : "=d"(value) : "l"(address));
#endif
    return value;
}

DEVICE void stream_vector_out(GLOBAL uint4 *address, uint4 vector)
{
    asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(vector.x),
                 "r"(vector.y), "r"(vector.z), "r"(vector.w));
}

/* Has the last cache fetch a line, which may lie beyond its array. */
DEVICE void fetch_ahead_of_use(GLOBAL const void *address)
{
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

#else

#define fetch_ahead_of_use(address) (void)(address)
#define stream_index(address) (*(address))
#define stream_value(address) (*(address))
#define stream_vector_out(address, vector) (*(address) = (vector))

#endif
