/* The kernels of nbody.cl, in GLSL. */

/* NVIDIA's compiler would leave the loop over a chunk rolled. Others ignore this. */
#pragma optionNV(unroll all)

#define TARGETS 4
#define CHUNK 16

INTEGER(0, count);
IN(1, real, constants);
IN(2, real4, state);
OUT(3, real4, next);

real inverse_root(real square)
{
#if defined(KERNEL_nbody_naive)
    return 1 / sqrt(square);
#elif defined(KM_PRECISION_f32)
    return inversesqrt(square);
#else
    real root = inversesqrt(float(square)), miss = 1 - square * root * root;
    return root + root * miss * (0.5 + 0.375 * miss);
#endif
}

real3 with_source(real3 field, real3 target, real4 source, real softening)
{
    real3 d = target - source.xyz;
    real inverse = inverse_root(fma(d.z, d.z, fma(d.y, d.y, fma(d.x, d.x, softening))));
    return fma(real3((source.w * inverse) * (inverse * inverse)), d, field);
}

void push(int i, real3 field)
{
    real4 place = state[i], velocity = state[count + i];
    field += cross(velocity.xyz, real3(constants[0], constants[1], constants[2]));
    velocity.xyz += constants[3] * velocity.w * field;
    place.xyz += constants[3] * velocity.xyz;
    next[i] = place;
    next[count + i] = velocity;
}

#if defined(KERNEL_nbody_naive)
void main()
{
    if (GLOBAL_THREAD >= count)
        return;
    real3 target = state[GLOBAL_THREAD].xyz, field = real3(0);
    real softening = constants[4];
    for (int j = 0; j < count; j++)
        field = with_source(field, target, state[j], softening);
    push(GLOBAL_THREAD, field);
}
#elif defined(KERNEL_nbody_fields)
INTEGER(4, splits);
INTEGER(5, span);
shared real4 tile[GROUP];

void main()
{
    int split = GROUP_ID % splits, first = GROUP_ID / splits * GROUP * TARGETS + THREAD,
        end = min((split + 1) * span, count);
    real softening = constants[4];
    real3 targets[TARGETS], sums[TARGETS];
    for (int k = 0; k < TARGETS; k++) {
        targets[k] = state[min(first + k * GROUP, count - 1)].xyz;
        sums[k] = real3(0);
    }
    for (int start = split * span; start < end; start += GROUP) {
        real4 own = state[min(start + THREAD, end - 1)];
        own.w = start + THREAD < end ? own.w : 0;
        barrier();
        tile[THREAD] = own;
        barrier();
        for (int chunk = 0, filled = min(GROUP, end - start); chunk < filled; chunk += CHUNK)
            for (int j = 0; j < CHUNK; j++) {
                real4 source = tile[chunk + j];
                for (int k = 0; k < TARGETS; k++)
                    sums[k] = with_source(sums[k], targets[k], source, softening);
            }
    }
    for (int k = 0; k < TARGETS; k++)
        if (first + k * GROUP < count)
            next[split * count + first + k * GROUP] = real4(sums[k], 0);
}
#else
INTEGER(4, splits);
IN(5, real4, fields);

void main()
{
    if (GLOBAL_THREAD >= count)
        return;
    real3 field = real3(0);
    for (int split = 0; split < splits; split++)
        field += fields[split * count + GLOBAL_THREAD].xyz;
    push(GLOBAL_THREAD, field);
}
#endif
