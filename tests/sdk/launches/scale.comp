/* The kernels of scale.cl, in GLSL. */

INTEGER(0, count);
KM_UNIFORM(1, real, factor);
IN(2, real, from);
OUT(3, real, to);

void main()
{
#ifdef KERNEL_scale_in_3d
    int i = INDEX_IN_3D;
#else
    int i = GLOBAL_THREAD;
#endif
    if (i < count)
        to[i] = factor * from[i];
}
