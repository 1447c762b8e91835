/* The scalar table: every precision that kmeter knows, and how to read and write its numbers.
 *
 * A workload may also declare a precision of its own, such as "u32", which has no row here. */
#ifndef KMETER_PRECISION_H
#define KMETER_PRECISION_H

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* For code that must choose by precision, such as between a library's float and double calls. */
typedef enum km_precision_id { KM_F32, KM_F64, KM_F16, KM_BF16, KM_C64, KM_C128 } km_precision_id;

/* A complex value is two real numbers, the real part first. The limits are those of one such
 * number, and load and store count in them: value i is the numbers 2i and 2i + 1. */
typedef struct km_precision {
    const char *name;
    uint32_t bytes;          /* of one value */
    km_precision_id sums_in; /* of sums and outputs: f32 for f16 and bf16, and else itself */
    double roundoff;         /* half the distance from 1 to the next number */
    double smallest;         /* positive normal number */
    double largest;
    km_precision_id id;
    uint32_t is_complex;
    double (*load)(const void *array, int64_t index);
    void (*store)(void *array, int64_t index, double value); /* rounds to the nearest */
} km_precision;

static inline double km_load_f32(const void *array, int64_t index)
{
    return ((const float *)array)[index];
}

static inline void km_store_f32(void *array, int64_t index, double value)
{
    ((float *)array)[index] = (float)value;
}

static inline double km_load_f64(const void *array, int64_t index)
{
    return ((const double *)array)[index];
}

static inline void km_store_f64(void *array, int64_t index, double value)
{
    ((double *)array)[index] = value;
}

/* Numbers of 16 bits: a sign, an exponent, and so many bits of fraction. C has no such types. */
static inline double km_from_16_bits(uint16_t bits, int fraction_bits)
{
    const int top = 0x7fff >> fraction_bits, exponent = (bits & 0x7fff) >> fraction_bits,
              fraction = bits & ((1 << fraction_bits) - 1);
    double size = fraction ? NAN : INFINITY;
    if (exponent < top)
        size = ldexp(exponent ? fraction + (1 << fraction_bits) : fraction,
                     (exponent ? exponent : 1) - top / 2 - fraction_bits);
    return bits >> 15 ? -size : size;
}

/* A fraction that rounds up carries into the exponent, and from the largest into infinity. */
static inline uint16_t km_to_16_bits(double value, int fraction_bits)
{
    const int top = 0x7fff >> fraction_bits, sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return 0x7fff;
    int exponent = value == 0 ? 1 : ilogb(value);
    if (exponent > top / 2)
        return (uint16_t)(sign | top << fraction_bits);
    exponent = value == 0 || exponent < 1 - top / 2 ? 1 - top / 2 : exponent;
    const int digits = (int)rint(ldexp(fabs(value), fraction_bits - exponent));
    return (uint16_t)(sign | (((exponent + top / 2 - 1) << fraction_bits) + digits));
}

static inline double km_load_f16(const void *array, int64_t index)
{
    return km_from_16_bits(((const uint16_t *)array)[index], 10);
}

static inline void km_store_f16(void *array, int64_t index, double value)
{
    ((uint16_t *)array)[index] = km_to_16_bits(value, 10);
}

static inline double km_load_bf16(const void *array, int64_t index)
{
    return km_from_16_bits(((const uint16_t *)array)[index], 7);
}

static inline void km_store_bf16(void *array, int64_t index, double value)
{
    ((uint16_t *)array)[index] = km_to_16_bits(value, 7);
}

/* The row at `index`, which is also its id, or NULL past the last. Each file that includes this
 * header has its own copy of the table, so compare rows by `id` and not by address. */
static inline const km_precision *km_precision_at(size_t index)
{
    // clang-format off
    static const km_precision table[] = {
        {"f32", 4, KM_F32, FLT_EPSILON / 2, FLT_MIN, FLT_MAX, KM_F32, 0, km_load_f32, km_store_f32},
        {"f64", 8, KM_F64, DBL_EPSILON / 2, DBL_MIN, DBL_MAX, KM_F64, 0, km_load_f64, km_store_f64},
        {"f16", 2, KM_F32, 1.0 / 2048, 1.0 / 16384, 65504, KM_F16, 0, km_load_f16, km_store_f16},
        {"bf16", 2, KM_F32, 1.0 / 256, FLT_MIN, 3.3895313892515355e38, KM_BF16, 0, km_load_bf16, km_store_bf16},
        {"c64", 8, KM_C64, FLT_EPSILON / 2, FLT_MIN, FLT_MAX, KM_C64, 1, km_load_f32, km_store_f32},
        {"c128", 16, KM_C128, DBL_EPSILON / 2, DBL_MIN, DBL_MAX, KM_C128, 1, km_load_f64, km_store_f64},
    };
    // clang-format on
    return index < sizeof table / sizeof *table ? &table[index] : NULL;
}

/* The row of a precision's sums and outputs. */
static inline const km_precision *km_precision_of_sums(const km_precision *precision)
{
    const km_precision *sums = km_precision_at(precision->sums_in);
    return sums ? sums : precision;
}

/* The row of that name, or NULL if there is none. */
static inline const km_precision *km_precision_named(const char *name)
{
    for (size_t i = 0; km_precision_at(i); i++)
        if (strcmp(km_precision_at(i)->name, name) == 0)
            return km_precision_at(i);
    return NULL;
}

/* A row's load and store. Both are called for every number of a vector, so C's own two types are
 * spared the indirect call. A new row needs nothing here. */
static inline double km_load(const km_precision *precision, const void *array, int64_t index)
{
    if (precision->id == KM_F32)
        return km_load_f32(array, index);
    if (precision->id == KM_F64)
        return km_load_f64(array, index);
    return precision->load(array, index);
}

static inline void km_put(const km_precision *precision, void *array, int64_t index, double value)
{
    if (precision->id == KM_F32)
        km_store_f32(array, index, value);
    else if (precision->id == KM_F64)
        km_store_f64(array, index, value);
    else
        precision->store(array, index, value);
}

/* For km_workload.precisions, in C. */
#define KM_REAL_PRECISIONS ((const char *const[]){"f64", "f32", NULL})

#endif
