/* The format of packed CSR. pack_csr.cl writes it, and packed_csr.cl multiplies with it.
 *
 * The entries keep CSR's order, and are cut into chunks of up to 512, which one team multiplies.
 * Each of its lanes sums 16 neighbouring entries. A chunk has a header, values and a record.
 *
 * The values are vectors of 16 bytes: the first vector of each lane that has entries, then the
 * second, and so on.
 *
 * An entry's base is its column minus its place in the chunk. A run, whose columns go up by 1, has
 * one base, which is stored once. If that would save little, the chunk is "plain": it stores all
 * 512, in the order in which the lanes load them.
 *
 * A stored base has 16 bits, and is added to the number of its page. If the chunk's bases span less
 * than 2^16, it has one page. Otherwise the first 5 bits choose among pages of 2048 columns. If
 * 32 of those are too few, it has no pages, and a base has 32 bits. The record's words are:
 *
 *   16        a bit for each entry: whether it ends a row
 *   16        a bit for each entry: whether it starts a run; not in a plain chunk
 *   pages     the pages' numbers
 *   up to 32  a bit for each row, counted from a multiple of 32: whether it ends in an entry here
 *   pairs     from a multiple of 8 on, the low halves of two bases each
 *   pairs     their high halves, if there are no pages */

#define CHUNK_DEPTH 16
#define CHUNK_ENTRIES (32 * CHUNK_DEPTH)
#define LANE_VECTORS (CHUNK_DEPTH / VECTOR_VALUES)
#define PAGE_BITS 11
#define MOST_PAGES 32
#define FLAG_WORDS (CHUNK_ENTRIES / 32)
#define RECORD_UNIT 8 /* words, which make one sector of the cache */

struct packed_chunk {
    int first_row;
    uint first_vector, first_unit;
    int rows; /* that end here, empty ones too */
    int lanes, pages, pairs;
    bool is_cut; /* the last entries' row goes on in the next chunk */
};

/* A header is (first row, first vector, first unit of the record, shape). */
DEVICE uint shape_of(struct packed_chunk chunk)
{
    return chunk.rows | chunk.lanes << 10 | chunk.pages << 16 | chunk.pairs << 22 |
           (uint)chunk.is_cut << 31;
}

DEVICE struct packed_chunk chunk_of(uint first_row, uint first_vector, uint first_unit, uint shape)
{
    const struct packed_chunk chunk = {(int)first_row,
                                       first_vector,
                                       first_unit,
                                       (int)(shape & 1023),
                                       (int)(shape >> 10 & 63),
                                       (int)(shape >> 16 & 63),
                                       (int)(shape >> 22 & 511),
                                       shape >> 31 != 0};
    return chunk;
}

DEVICE bool is_plain(struct packed_chunk chunk)
{
    return chunk.pairs == CHUNK_ENTRIES / 2;
}

DEVICE int row_words_of(struct packed_chunk chunk)
{
    return ((chunk.first_row & 31) + chunk.rows + 31) >> 5;
}

/* Where the record's parts start. */
DEVICE int first_page_of(struct packed_chunk chunk)
{
    return is_plain(chunk) ? FLAG_WORDS : 2 * FLAG_WORDS;
}

DEVICE int first_row_word_of(struct packed_chunk chunk)
{
    return first_page_of(chunk) + chunk.pages;
}

DEVICE int first_pair_of(struct packed_chunk chunk)
{
    return (first_row_word_of(chunk) + row_words_of(chunk) + RECORD_UNIT - 1) & -RECORD_UNIT;
}
