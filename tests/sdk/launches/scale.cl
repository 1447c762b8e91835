/* to = factor * from, on CUDA and OpenCL. */

KERNEL(scale, int count, real factor, IN(real) from, OUT(real) to)
{
    if (GLOBAL_THREAD < count)
        to[GLOBAL_THREAD] = factor * from[GLOBAL_THREAD];
}

LARGE_KERNEL(scale_in_3d, int count, real factor, IN(real) from, OUT(real) to)
{
    if (INDEX_IN_3D < count && KM_THREADS_Y == 4 && KM_THREADS_Z == 2 &&
        KM_GROUPS_Z > KM_GROUP_ID_Z)
        to[INDEX_IN_3D] = factor * from[INDEX_IN_3D];
}
