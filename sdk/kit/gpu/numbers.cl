/* Numbers for a kernel that also has the half and the complex precisions.
 *
 *   km_stored   an entry of a matrix, or a number of the input
 *   km_sum      a sum, or a number of the output. It has +, and * after a real
 *
 * In f32 and f64 both are `real`. Either can be set to 0. Scratch holds `real` numbers. */

#ifdef KM_COMPLEX

#if defined(__CUDACC__)
typedef km_pair_of<real> km_sum;
#elif KM_VALUE_BYTES == 4
typedef float2 km_sum;
#else
typedef double2 km_sum;
#endif
typedef km_sum km_stored;

DEVICE km_sum km_complex(real re, real im)
{
    const km_sum number = {re, im};
    return number;
}

DEVICE km_sum km_times(km_stored a, km_stored b)
{
    return km_complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

#define KM_STORED_ONCE(address) (*(address))

/* As team_sum() and group_sum(). */
DEVICE km_sum km_team_total(km_sum value, int lanes, LOCAL real *scratch)
{
    const real re = team_sum(value.x, lanes, scratch);
    return km_complex(re, team_sum(value.y, lanes, scratch));
}

DEVICE km_sum km_group_total(km_sum value, LOCAL real *scratch)
{
    const real re = group_sum(value.x, scratch);
    BARRIER();
    return km_complex(re, group_sum(value.y, scratch));
}

/* As array_sum(). */
DEVICE km_sum km_array_total(GLOBAL const km_sum *numbers, int count, LOCAL real *scratch)
{
    GLOBAL const volatile real *parts = (GLOBAL const volatile real *)numbers;
    km_sum sum = 0;
    for (int i = THREAD; i < count; i += GROUP)
        sum += km_complex(parts[2 * i], parts[2 * i + 1]);
    return km_group_total(sum, scratch);
}

#else

typedef real km_sum;
#ifdef KM_HALF
typedef ushort km_stored;
#else
typedef real km_stored;
#endif

DEVICE real km_real_of(km_stored number)
{
#if !defined(KM_HALF)
    return number;
#elif defined(KM_PRECISION_bf16) && defined(__CUDACC__)
    return __uint_as_float((uint)number << 16);
#elif defined(KM_PRECISION_bf16)
    return as_float((uint)number << 16);
#elif defined(KM_PTX)
    float wide;
    asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(number));
    return wide;
#else
    return vload_half(0, (const __private half *)&number);
#endif
}

DEVICE km_sum km_times(km_stored a, km_stored b)
{
    return km_real_of(a) * km_real_of(b);
}

#define KM_STORED_ONCE ONCE
#define km_team_total team_sum
#define km_group_total group_sum
#define km_array_total array_sum

#endif
