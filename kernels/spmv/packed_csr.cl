/* Packed CSR: each team multiplies one chunk after another, and loads the next while it works on
 * this one. common_packed.cl has the format. */

/* A team's local memory. Its numbers are in turn the runs' bases, the gathered x, and the rows'
 * sums. For x they have a gap of 16 bytes after every 128, or after a lane's share if that is
 * longer, so that the lanes read different banks. */
struct team_memory {
    uint4 flags[2 * FLAG_WORDS / 4]; /* the start of the record */
    km_sum numbers[CHUNK_ENTRIES * 9 / 8];
};

union lane_numbers {
    uint4 vectors[LANE_VECTORS];
    km_stored numbers[CHUNK_DEPTH];
};

/* A lane's share of a record. */
struct lane_record {
    uint flags, page, row_word, low[CHUNK_DEPTH / 2], high[CHUNK_DEPTH / 2];
};

DEVICE struct packed_chunk read_header(uint loaded, GLOBAL const uint *header)
{
    return chunk_of(team_word(loaded, header, 0), team_word(loaded, header, 1),
                    team_word(loaded, header, 2), team_word(loaded, header, 3));
}

DEVICE void load_pairs(GLOBAL const uint *pairs, int count, uint *loaded)
{
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH / 2; j++)
        loaded[j] = stream_word(pairs + 32 * j, 32 * j < count - LANE);
}

DEVICE void load_record(struct packed_chunk chunk, GLOBAL const uint *record,
                        struct lane_record *own)
{
    own->page = record[first_page_of(chunk) + (LANE < chunk.pages ? LANE : 0)];
    record += LANE;
    KEEP_POINTER(record);
    own->flags = record[0];
    own->row_word = LANE < row_words_of(chunk) ? record[first_row_word_of(chunk)] : 0;
    load_pairs(record + first_pair_of(chunk), chunk.pairs, own->low);
    if (!chunk.pages)
        load_pairs(record + first_pair_of(chunk) + chunk.pairs, chunk.pairs, own->high);
}

DEVICE void load_values(struct packed_chunk chunk, GLOBAL const uint4 *vectors,
                        union lane_numbers *values)
{
    vectors += chunk.first_vector + LANE;
    KEEP_POINTER(vectors);
    UNROLL
    for (int j = 0; j < LANE_VECTORS; j++)
        values->vectors[j] = stream_vector(vectors + j * chunk.lanes, LANE < chunk.lanes);
}

/* Turns this lane's pairs into whole bases. */
DEVICE void unpack_pairs(struct packed_chunk chunk, GLOBAL const uint *record,
                         const struct lane_record *own, int *bases)
{
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH; j++)
        bases[j] = j % 2 ? own->low[j / 2] >> 16 : own->low[j / 2] & 0xffff;
    if (chunk.pages == 1) {
        UNROLL
        for (int j = 0; j < CHUNK_DEPTH; j++)
            bases[j] += own->page;
    } else if (chunk.pages == 0) {
        UNROLL
        for (int j = 0; j < CHUNK_DEPTH; j++)
            bases[j] |= j % 2 ? own->high[j / 2] & 0xffff0000 : own->high[j / 2] << 16;
    } else {
        UNROLL
        for (int j = 0; j < CHUNK_DEPTH; j++) {
            if (j % 4 == 0 && j / 2 * 32 >= chunk.pairs)
                break;
            bases[j] += team_word(own->page, record + first_page_of(chunk), bases[j] >> PAGE_BITS);
        }
    }
}

DEVICE void share_runs(struct packed_chunk chunk, const int *bases,
                       LOCAL struct team_memory *memory)
{
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH / 2; j++) {
        const int2 pair = {bases[2 * j], bases[2 * j + 1]};
        if (32 * j < chunk.pairs)
            ((LOCAL int2 *)memory->numbers)[32 * j + LANE] = pair;
    }
}

/* Finds the bases of the entries LANE, LANE + 32, and so on, as a plain chunk stores them. */
DEVICE void look_up_runs(LOCAL const struct team_memory *memory, int *bases)
{
    LOCAL const int *run_bases = (LOCAL const int *)memory->numbers;
    const uint up_to_lane = (2U << LANE) - 1;
    int last_run = -1;
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH; j += 4) {
        const uint4 vector = memory->flags[(FLAG_WORDS + j) / 4];
        const uint starts[4] = {vector.x, vector.y, vector.z, vector.w};
        UNROLL
        for (int k = 0; k < 4; k++) {
            bases[j + k] = run_bases[last_run + KM_POPCOUNT(starts[k] & up_to_lane)];
            last_run += KM_POPCOUNT(starts[k]);
            KEEP_INT(last_run);
        }
    }
}

/* Neighbouring lanes take neighbouring entries here, since those often share a line of x. */
DEVICE void gather(struct packed_chunk chunk, GLOBAL const uint *record,
                   const struct lane_record *own, LOCAL struct team_memory *memory,
                   GLOBAL const km_stored *lane_x, km_stored *gathered)
{
    int bases[CHUNK_DEPTH];
    unpack_pairs(chunk, record, own, bases);
    ((LOCAL uint *)memory->flags)[LANE] = own->flags;
    if (!is_plain(chunk))
        share_runs(chunk, bases, memory);
    team_barrier();
    if (!is_plain(chunk))
        look_up_runs(memory, bases);
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH; j++)
        gathered[j] = (lane_x + bases[j])[32 * j];
}

DEVICE int with_gaps(int place)
{
    return place + place / (max(8, LANE_VECTORS) * VECTOR_VALUES) * VECTOR_VALUES;
}

/* Gives each lane the gathered numbers for its own 16 entries. */
DEVICE void transpose(const km_stored *gathered, LOCAL km_stored *numbers, union lane_numbers *own)
{
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH; j++)
        numbers[with_gaps(LANE) + with_gaps(32 * j)] = gathered[j];
    team_barrier();
    UNROLL
    for (int j = 0; j < LANE_VECTORS; j++)
        own->vectors[j] = ((LOCAL uint4 *)(numbers + with_gaps(LANE * CHUNK_DEPTH)))[j];
    team_barrier();
}

/* Stores this lane's part of each row that ends in it. Returns the sum of its other entries. */
DEVICE km_sum sum_rows(uint ends, const km_stored *values, const km_stored *factors,
                       LOCAL km_sum *sums)
{
    km_sum sum = 0;
    UNROLL
    for (int j = 0; j < CHUNK_DEPTH; j++) {
        sum += km_times(values[j], factors[j]);
        if (ends >> j & 1) {
            *sums++ = sum;
            sum = 0;
        }
    }
    return sum;
}

/* `is_used` is a constant wherever this is passed, so that the plain product pays nothing. */
struct scaling {
    bool is_used;
    real alpha, beta;
};

DEVICE void fetch_old_rows(struct packed_chunk chunk, struct scaling scaling,
                           GLOBAL const km_sum *y)
{
    const int line_rows = 128 / sizeof(km_sum);
    UNROLL
    for (int row = LANE * line_rows; row < 1024; row += 32 * line_rows)
        if (scaling.is_used && scaling.beta != 0 && row < chunk.rows + (chunk.first_row & 31))
            fetch_line(y + max((chunk.first_row & -32) + row, chunk.first_row));
}

/* This lane's old y in two words of rows. */
DEVICE void load_old_rows(struct packed_chunk chunk, struct scaling scaling, int word,
                          GLOBAL const km_sum *y, km_sum *old)
{
    UNROLL
    for (int k = 0; k < 2; k++) {
        const int row = 32 * (word + k) + LANE - (chunk.first_row & 31);
        const bool is_read = scaling.is_used && scaling.beta != 0 && (uint)row < (uint)chunk.rows;
        old[k] = is_read ? y[chunk.first_row + row] : NO_SUM;
    }
}

/* `sums` leaves out the empty rows. `old` has the first two words' old y. */
DEVICE void store_rows(struct packed_chunk chunk, GLOBAL const uint *record, uint row_word,
                       LOCAL const km_sum *sums, struct scaling scaling, km_sum *old,
                       GLOBAL km_sum *y)
{
    uint row = LANE - (chunk.first_row & 31);
    GLOBAL km_sum *lane_y = y + (chunk.first_row & -32) + LANE;
    KM_DO_NOT_UNROLL
    for (int word = 0; word < row_words_of(chunk); word += 2, row += 64, lane_y += 64) {
        km_sum results[2];
        UNROLL
        for (int k = 0; k < 2; k++) {
            const uint filled = team_word(row_word, record + first_row_word_of(chunk), word + k);
            results[k] =
                filled >> LANE & 1 ? sums[KM_POPCOUNT(filled & ((1U << LANE) - 1))] : NO_SUM;
            sums += KM_POPCOUNT(filled);
            if (scaling.is_used)
                results[k] = scaling.alpha * results[k] + scaling.beta * old[k];
        }
        load_old_rows(chunk, scaling, word + 2, y, old);
        UNROLL
        for (int k = 0; k < 2; k++)
            if (row + 32 * k < (uint)chunk.rows)
                stream_out(lane_y + 32 * k, results[k]);
    }
}

#define CHUNK_PARAMETERS                                                                           \
    int count, int spacing, int span, int step, GLOBAL const uint *headers,                        \
        GLOBAL const uint *records, GLOBAL const uint4 *vectors, GLOBAL const km_stored *x

/* Group g has `span` chunks from g * spacing on, and its teams move on by `step`. A row that is cut
 * gets only its last part here; the others go to `carries`. */
DEVICE void multiply_chunks(CHUNK_PARAMETERS, struct scaling scaling, GLOBAL km_sum *y,
                            GLOBAL km_sum *carries, LOCAL uint4 *scratch)
{
    LOCAL struct team_memory *memory = (LOCAL struct team_memory *)scratch + team_in_group();
    LOCAL km_sum *spare = memory->numbers + CHUNK_ENTRIES;
    const int end = min(GROUP_ID * spacing + span, count);
    int number = GROUP_ID * spacing + team_in_group();
    KM_LET_NEXT_START();
    if (number >= end)
        return;

#define HEADER(number) (headers + 4 * ((number) < end ? (number) : count))
#define RECORD(chunk) (records + (size_t)(chunk).first_unit * RECORD_UNIT)
    uint next_header = HEADER(number + step)[LANE & 3];
    struct packed_chunk chunk = read_header(HEADER(number)[LANE & 3], HEADER(number));
    struct lane_record own;
    union lane_numbers values, factors;
    km_stored gathered[CHUNK_DEPTH];
    load_record(chunk, RECORD(chunk), &own);
    load_values(chunk, vectors, &values);
    x = WHEN_READY(x) + LANE;
    KEEP_POINTER(x);

    KM_DO_NOT_UNROLL
    for (; number < end; number += step) {
        gather(chunk, RECORD(chunk), &own, memory, x, gathered);
        fetch_old_rows(chunk, scaling, y);
        const uint ends = ((LOCAL uint *)memory->flags)[LANE / 2] >> LANE % 2 * 16 & 0xffff,
                   row_word = own.row_word;
        team_barrier();

        const struct packed_chunk next = read_header(next_header, HEADER(number + step));
        load_record(next, RECORD(next), &own);
        next_header = HEADER(number + 2 * step)[LANE & 3];
        team_barrier(); /* keeps the compiler from putting off those loads */

        LOCAL km_sum *sums = memory->numbers + team_count_before(KM_POPCOUNT(ends), spare);
        transpose(gathered, (LOCAL km_stored *)memory->numbers, &factors);
        const km_sum rest = sum_rows(ends, values.numbers, factors.numbers, sums);
        team_barrier();
        km_sum old[2];
        load_old_rows(chunk, scaling, 0, y, old);
        load_values(next, vectors, &values);

        const km_sum carry = team_carry(rest, ends != 0, spare);
        if (ends)
            *sums += carry;
        if (chunk.is_cut && LANE == 31)
            carries[number] = ends ? rest : carry + rest;
        team_barrier();
        store_rows(chunk, RECORD(chunk), row_word, memory->numbers, scaling, old, y);
        team_barrier();
        chunk = next;
    }
}

/* As most_threads() in packed_schedule.c. */
#define MOST_THREADS (sizeof(km_sum) == 4 ? 640 : sizeof(km_sum) == 8 ? 512 : 320)

#define DEFINE_PACKED_CSR(name, is_scaled)                                                         \
    KM_KERNEL_UP_TO(MOST_THREADS, name, CHUNK_PARAMETERS, OUTPUT_PARAMETERS,                       \
                    GLOBAL km_sum *carries)                                                        \
    {                                                                                              \
        const struct scaling scaling = {is_scaled, alpha, beta};                                   \
        multiply_chunks(count, spacing, span, step, headers, records, vectors, x, scaling, y,      \
                        carries, KM_VECTOR_SCRATCH);                                               \
    }

DEFINE_PACKED_CSR(packed_csr, false)
DEFINE_PACKED_CSR(scaled_packed_csr, true)
