/* The N-body kernels. `constants` holds the magnetic field, the step and the softening. nbody.comp
 * has the same kernels in GLSL. */

#define TARGETS 4
#define CHUNK 16
#define EACH_TARGET(statement)                                                                     \
    UNROLL                                                                                         \
    for (int k = 0; k < TARGETS; k++)                                                              \
    statement

typedef struct __attribute__((aligned(16))) {
    real x, y, z, w;
} quad;

/* The softening keeps the argument normal, so NVIDIA's bare instruction will do. */
DEVICE real inverse_root(real square)
{
#if !defined(KM_PTX)
    return rsqrt(square);
#elif defined(KM_PRECISION_f32)
    real root;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(square));
    return root;
#else
    real root;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(root) : "d"(square));
    const real miss = 1 - square * root * root;
    return root + root * miss * (0.5 + 0.375 * miss);
#endif
}

/* Going stage by stage lets neighbouring instructions reuse an operand, which spares register
 * reads. */
DEVICE void add_source(quad *sums, const quad *targets, quad source, real softening)
{
    real x[TARGETS], y[TARGETS], z[TARGETS], weight[TARGETS];
    EACH_TARGET(x[k] = targets[k].x - source.x);
    EACH_TARGET(y[k] = targets[k].y - source.y);
    EACH_TARGET(z[k] = targets[k].z - source.z);
    EACH_TARGET(weight[k] = inverse_root(softening + x[k] * x[k] + y[k] * y[k] + z[k] * z[k]));
    EACH_TARGET(weight[k] = (source.w * weight[k]) * (weight[k] * weight[k]));
    EACH_TARGET((sums[k].x += weight[k] * x[k], sums[k].y += weight[k] * y[k],
                 sums[k].z += weight[k] * z[k]));
}

DEVICE void push(int i, quad field, int count, IN(real) constants, IN(quad) state, OUT(quad) next)
{
    quad place = state[i], velocity = state[count + i];
    const real step = constants[3], reach = step * velocity.w;
    field.x += velocity.y * constants[2] - velocity.z * constants[1];
    field.y += velocity.z * constants[0] - velocity.x * constants[2];
    field.z += velocity.x * constants[1] - velocity.y * constants[0];
    place.x += step * (velocity.x += reach * field.x);
    place.y += step * (velocity.y += reach * field.y);
    place.z += step * (velocity.z += reach * field.z);
    next[i] = place;
    next[count + i] = velocity;
}

KERNEL(nbody_naive, int count, IN(real) constants, IN(quad) state, OUT(quad) next)
{
    if (GLOBAL_THREAD >= count)
        return;
    const quad target = state[GLOBAL_THREAD];
    quad field = {0, 0, 0, 0};
    for (int j = 0; j < count; j++) {
        const quad source = state[j];
        const real x = target.x - source.x, y = target.y - source.y, z = target.z - source.z;
        const real inverse = 1 / sqrt(constants[4] + x * x + y * y + z * z);
        const real weight = (source.w * inverse) * (inverse * inverse);
        field.x += weight * x;
        field.y += weight * y;
        field.z += weight * z;
    }
    push(GLOBAL_THREAD, field, count, constants, state, next);
}

/* A group sums the field of `span` source bodies at a block of target bodies. The last tile is
 * padded with bodies that have no charge. */
ROOMY_KERNEL(nbody_fields, int count, IN(real) constants, IN(quad) state, OUT(quad) fields,
             int splits, int span)
{
    LOCAL_ARRAY quad tile[GROUP];
    const int split = GROUP_ID % splits, first = GROUP_ID / splits * GROUP * TARGETS + THREAD,
              end = min((split + 1) * span, count);
    const real softening = constants[4];
    const quad none = {0, 0, 0, 0};
    quad targets[TARGETS], sums[TARGETS];
    UNROLL
    for (int k = 0; k < TARGETS; k++) {
        targets[k] = state[min(first + k * GROUP, count - 1)];
        sums[k] = none;
    }
    for (int start = split * span; start < end; start += GROUP) {
        quad own = state[min(start + THREAD, end - 1)];
        own.w = start + THREAD < end ? own.w : 0;
        BARRIER();
        tile[THREAD] = own;
        BARRIER();
        for (int chunk = 0, length = min(GROUP, end - start); chunk < length; chunk += CHUNK) {
            UNROLL
            for (int j = 0; j < CHUNK; j++)
                add_source(sums, targets, tile[chunk + j], softening);
        }
    }
    UNROLL
    for (int k = 0; k < TARGETS; k++)
        if (first + k * GROUP < count)
            fields[split * count + first + k * GROUP] = sums[k];
}

KERNEL(nbody_push, int count, IN(real) constants, IN(quad) state, OUT(quad) next, int splits,
       IN(quad) fields)
{
    if (GLOBAL_THREAD >= count)
        return;
    quad field = {0, 0, 0, 0};
#pragma unroll 8
    for (int split = 0; split < splits; split++) {
        const quad part = fields[split * count + GLOBAL_THREAD];
        field.x += part.x;
        field.y += part.y;
        field.z += part.z;
    }
    push(GLOBAL_THREAD, field, count, constants, state, next);
}
