/* Uses every word of the GLSL dialect of 1.0.0. */

#if KM_VALUE_BYTES != 4 && KM_VALUE_BYTES != 8 || GROUP < 32
#error "a macro is gone"
#endif

#ifdef KERNEL_product
INTEGER(0, factor);
IN(1, int, offsets);
IN(2, int, columns);
IN(3, real, values);
IN(4, real, x);
OUT(5, real, y);

void main()
{
    if (THREAD != 0)
        return;
    real sum = 0;
    for (int k = offsets[GROUP_ID]; k < offsets[GROUP_ID + 1]; k++)
        sum += values[k] * x[columns[k]];
    y[GROUP_ID] = factor * sum;
}
#else
INTEGER(0, rows);
IN(1, real, doubled);
OUT(2, real, y);

void main()
{
    if (GLOBAL_THREAD < rows)
        y[GLOBAL_THREAD] = real4(real3(doubled[GLOBAL_THREAD]), 0).x / 2;
}
#endif
