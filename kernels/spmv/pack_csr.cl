/* Converts CSR to packed CSR, whose format is in common_packed.cl. `starts` has each chunk's first
 * row and entry, and then the matrix's end. */

#define MOST_RUNS 416 /* a chunk with more is plain */

#define CSR_PARAMETERS int count, int cols, IN(int2) starts, IN(int) offsets, IN(int) columns
#define CSR_ARGUMENTS count, cols, starts, offsets, columns

/* The base of the entry at `place`, given that of the one before. Past the chunk's entries, the
 * last run goes on to the end of x, and then again from its start. */
DEVICE int base_at(int place, int previous, int entries, IN(int) columns, int cols)
{
    if (place < entries)
        return columns[place] - place;
    return previous < cols - place ? previous : -place;
}

/* The pages that a chunk's bases lie in, each by its first base. */
struct page_list {
    int count, firsts[MOST_PAGES + 1];
};

/* The index of the page that holds `base`, or the count if none does. */
DEVICE int find_page(const struct page_list *pages, int base)
{
    int page = 0;
    while (page < pages->count && pages->firsts[page] != (base & -(1 << PAGE_BITS)))
        page++;
    return page;
}

/* Stops counting at one too many. */
DEVICE void add_page(struct page_list *pages, int base)
{
    if (pages->count <= MOST_PAGES && find_page(pages, base) == pages->count)
        pages->firsts[pages->count++] = base & -(1 << PAGE_BITS);
}

/* Returns the number of runs. */
DEVICE int find_pages(int entries, IN(int) columns, int cols, struct page_list *pages)
{
    int runs = 0, least = INT_MAX, most = INT_MIN;
    pages->count = 0;
    for (int place = 0, previous = 0; place < CHUNK_ENTRIES; place++) {
        const int base = base_at(place, previous, entries, columns, cols);
        if (place > 0 && base == previous)
            continue;
        previous = base;
        runs++;
        least = min(least, base);
        most = max(most, base);
        add_page(pages, base);
    }
    if ((uint)most - (uint)least <= 0xffff) {
        pages->count = 1;
        pages->firsts[0] = least;
    }
    return runs;
}

DEVICE struct packed_chunk survey_chunk(int number, CSR_PARAMETERS, struct page_list *pages)
{
    const int2 start = starts[number], end = starts[number + 1];
    const int entries = end.y - start.y, runs = find_pages(entries, columns + start.y, cols, pages);
    struct packed_chunk chunk = chunk_of(start.x, 0, 0, 0);
    chunk.rows = end.x - start.x;
    chunk.lanes = (entries + CHUNK_DEPTH - 1) / CHUNK_DEPTH;
    chunk.pages = pages->count <= MOST_PAGES ? pages->count : 0;
    chunk.pairs = runs <= MOST_RUNS ? (runs + 1) / 2 : CHUNK_ENTRIES / 2;
    chunk.is_cut = end.y > offsets[end.x];
    return chunk;
}

DEVICE int record_units_of(struct packed_chunk chunk)
{
    const int words = first_pair_of(chunk) + (chunk.pages ? 1 : 2) * chunk.pairs;
    return (words + RECORD_UNIT - 1) / RECORD_UNIT;
}

/* A thread for each chunk. Counts the vectors of its values, and the units of its record. */
KERNEL(measure_chunks, CSR_PARAMETERS, OUT(int) vectors, OUT(int) units)
{
    struct page_list pages;
    if (GLOBAL_THREAD >= count)
        return;
    const struct packed_chunk chunk = survey_chunk(GLOBAL_THREAD, CSR_ARGUMENTS, &pages);
    vectors[GLOBAL_THREAD] = chunk.lanes * LANE_VECTORS;
    units[GLOBAL_THREAD] = record_units_of(chunk);
}

DEVICE void set_bit(GLOBAL uint *words, int bit)
{
    words[bit / 32] |= 1U << bit % 32;
}

DEVICE void write_rows(struct packed_chunk chunk, int first_entry, IN(int) offsets,
                       GLOBAL uint *record)
{
    for (int row = chunk.first_row; row < chunk.first_row + chunk.rows; row++) {
        if (offsets[row] == offsets[row + 1])
            continue;
        set_bit(record, offsets[row + 1] - 1 - first_entry);
        set_bit(record + first_row_word_of(chunk), row - (chunk.first_row & -32));
    }
}

DEVICE void write_bases(struct packed_chunk chunk, const struct page_list *pages, int entries,
                        IN(int) columns, int cols, GLOBAL uint *record)
{
    GLOBAL uint *numbers = record + first_page_of(chunk), *pairs = record + first_pair_of(chunk);
    for (int page = 0; page < chunk.pages; page++)
        numbers[page] = pages->firsts[page] - (page << PAGE_BITS);
    for (int place = 0, previous = 0, run = 0; place < CHUNK_ENTRIES; place++) {
        const int base = base_at(place, previous, entries, columns, cols);
        int pair = place / 64 * 32 + place % 32, shift = place / 32 % 2 * 16;
        if (!is_plain(chunk)) {
            if (place > 0 && base == previous)
                continue;
            set_bit(record + FLAG_WORDS, place);
            pair = run / 2;
            shift = run++ % 2 * 16;
        }
        previous = base;
        uint stored = base;
        if (chunk.pages)
            stored -= numbers[chunk.pages > 1 ? find_page(pages, base) : 0];
        else
            pairs[chunk.pairs + pair] |= stored >> 16 << shift;
        pairs[pair] |= (stored & 0xffff) << shift;
    }
}

/* A thread for each chunk, and one for a last header of zeros. The counts have become the sums
 * of those before each chunk. */
KERNEL(pack_records, CSR_PARAMETERS, IN(int) vectors, IN(int) units, OUT(uint) headers,
       GLOBAL uint *records)
{
    const int number = GLOBAL_THREAD;
    struct packed_chunk chunk = chunk_of(0, 0, 0, 0);
    struct page_list pages;
    if (number > count)
        return;
    if (number < count) {
        const int first = starts[number].y, entries = starts[number + 1].y - first;
        chunk = survey_chunk(number, CSR_ARGUMENTS, &pages);
        chunk.first_vector = vectors[number];
        chunk.first_unit = units[number];
        GLOBAL uint *record = records + (size_t)chunk.first_unit * RECORD_UNIT;
        for (int word = 0; word < record_units_of(chunk) * RECORD_UNIT; word++)
            record[word] = 0;
        write_rows(chunk, first, offsets, record);
        write_bases(chunk, &pages, entries, columns + first, cols, record);
    }
    headers[4 * number] = chunk.first_row;
    headers[4 * number + 1] = chunk.first_vector;
    headers[4 * number + 2] = chunk.first_unit;
    headers[4 * number + 3] = shape_of(chunk);
}

/* A group for each chunk. */
KERNEL(pack_values, IN(int2) starts, IN(int) vectors, IN(km_stored) values, OUT(km_stored) packed)
{
    const km_stored zero = 0;
    const int first = starts[GROUP_ID].y, entries = starts[GROUP_ID + 1].y - first,
              lanes = (entries + CHUNK_DEPTH - 1) / CHUNK_DEPTH;
    packed += (size_t)vectors[GROUP_ID] * VECTOR_VALUES;
    for (int place = THREAD; place < lanes * CHUNK_DEPTH; place += GROUP) {
        const int vector = place % CHUNK_DEPTH / VECTOR_VALUES * lanes + place / CHUNK_DEPTH;
        packed[vector * VECTOR_VALUES + place % VECTOR_VALUES] =
            place < entries ? values[first + place] : zero;
    }
}
