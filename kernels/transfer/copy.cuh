/* A copy by the GPU's own threads, for memory that it reaches directly. */

KERNEL(copy_bytes, int words, int tail, IN(int4) source, OUT(int4) target)
{
    if (GLOBAL_THREAD < words)
        target[GLOBAL_THREAD] = source[GLOBAL_THREAD];
    if (GLOBAL_THREAD < tail)
        ((char *)(target + words))[GLOBAL_THREAD] = ((const char *)(source + words))[GLOBAL_THREAD];
}
