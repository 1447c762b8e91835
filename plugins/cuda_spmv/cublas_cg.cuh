/* The arithmetic between cuBLAS's calls in cublas_cg.c, which keeps its scalars on the device. */

/* Sets a quotient of two dot products, as km_cg_ratio() does, and after it its negative. */
LARGE_KERNEL(divide_dots, real negligible, IN(real) above, IN(real) below, OUT(real) quotients)
{
    const real quotient = *above > negligible && *below > negligible ? *above / *below : 0;
    quotients[0] = quotient;
    quotients[1] = -quotient;
}
