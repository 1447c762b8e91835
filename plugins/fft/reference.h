/* The direct transform, in long double. */
#pragma once

#include <kmeter/base.h>

typedef struct km_complex {
    long double real, imaginary;
} km_complex;

static inline km_complex km_times(km_complex a, km_complex b)
{
    return (km_complex){a.real * b.real - a.imaginary * b.imaginary,
                        a.real * b.imaginary + a.imaginary * b.real};
}

/* roots[k] = exp(-2 pi i k / points) */
void km_unit_roots(int64_t points, km_complex *roots);
km_status km_direct_transform(int64_t points, const km_complex *roots, const km_complex *signal,
                              km_complex *spectrum, km_error *error);
