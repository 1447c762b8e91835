/* Teams of 32 threads that work on their own, without waiting for the rest of their group.
 *
 * With KM_PTX a team is a warp. Elsewhere it must be the whole group, and it uses barriers and
 * `scratch`, which holds two numbers for each thread. The whole team calls each function. */

#define LANE (THREAD & 31)
#define NO_SUM ((km_sum)0)

#ifdef KM_PTX

DEVICE void team_barrier()
{
    asm volatile("bar.warp.sync -1;" ::: "memory");
}

DEVICE uint value_of_lane(uint value, int lane)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(lane));
    return value;
}

DEVICE OVERLOADED real value_of_earlier_lane(real value, int distance)
{
#if KM_VALUE_BYTES == 4
    asm volatile("shfl.sync.up.b32 %0, %0, %1, 0, -1;" : "+f"(value) : "r"(distance));
#else
    asm volatile("{ .reg .b32 low, high; mov.b64 {low, high}, %0;"
                 "shfl.sync.up.b32 low, low, %1, 0, -1; shfl.sync.up.b32 high, high, %1, 0, -1;"
                 "mov.b64 %0, {low, high}; }"
                 : "+d"(value)
                 : "r"(distance));
#endif
    return value;
}

#ifdef KM_COMPLEX
DEVICE OVERLOADED km_sum value_of_earlier_lane(km_sum value, int distance)
{
    const real re = value_of_earlier_lane(value.x, distance);
    return km_complex(re, value_of_earlier_lane(value.y, distance));
}
#endif

/* The shuffle tells the compiler that the whole warp has one value. */
DEVICE int team_in_group()
{
    return value_of_lane(THREAD / 32, 0);
}

/* Returns words[index]. Each thread has loaded words[LANE] earlier, and passes it as `loaded`. */
DEVICE uint team_word(uint loaded, GLOBAL const uint *words, int index)
{
    return value_of_lane(loaded, index);
}

/* The sum of `count` over the lanes before this one. */
DEVICE int team_count_before(int count, LOCAL km_sum *scratch)
{
    int sum = count;
    UNROLL
    for (int distance = 1; distance < 32; distance *= 2)
        asm volatile(
            "{ .reg .pred exists; .reg .b32 other;"
            "shfl.sync.up.b32 other|exists, %0, %1, 0, -1; @exists add.s32 %0, %0, other; }"
            : "+r"(sum)
            : "r"(distance));
    return sum - count;
}

/* The sum of `value` over the lanes before this one, back to the nearest that `restarts`. */
DEVICE km_sum team_carry(km_sum value, bool restarts, LOCAL km_sum *scratch)
{
    uint restarting;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                 : "=r"(restarting)
                 : "r"((uint)restarts));
    const int reach = KM_LEADING_ZEROS((restarting | 1) << (31 - LANE));
    UNROLL
    for (int distance = 1; distance < 32; distance *= 2) {
        const km_sum other = value_of_earlier_lane(value, distance);
        if (distance <= reach)
            value += other;
    }
    value = value_of_earlier_lane(value, 1);
    return LANE ? value : NO_SUM;
}

#else

DEVICE void team_barrier()
{
    BARRIER();
}

DEVICE int team_in_group()
{
    return 0;
}

DEVICE uint team_word(uint loaded, GLOBAL const uint *words, int index)
{
    return words[index];
}

DEVICE int team_count_before(int count, LOCAL km_sum *scratch)
{
    LOCAL int *counts = (LOCAL int *)scratch;
    int sum = 0;
    counts[LANE] = count;
    BARRIER();
    for (int lane = 0; lane < LANE; lane++)
        sum += counts[lane];
    BARRIER();
    return sum;
}

DEVICE km_sum team_carry(km_sum value, bool restarts, LOCAL km_sum *scratch)
{
    const int restarts_before = team_count_before(restarts, scratch);
    LOCAL int *segments = (LOCAL int *)(scratch + 32);
    km_sum sum = 0;
    scratch[LANE] = value;
    segments[LANE] = restarts_before + restarts;
    BARRIER();
    for (int lane = LANE - 1; lane >= 0 && segments[lane] == restarts_before; lane--)
        sum += scratch[lane];
    BARRIER();
    return sum;
}

#endif
