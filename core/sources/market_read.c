/* Reads a Matrix Market file: cuts its body into pieces, parses them in parallel, checks the whole.
 */
#include "sources/market.h"

#include "base/parallel.h"

#include <stdlib.h>

enum { PIECE_BYTES = 256 << 10 };

struct reader {
    km_text_reader *input;
    km_triplets *triplets;
    km_market_header header;
    KM_LIST(km_market_piece) pieces;
    size_t first_new; /* the pieces of the current block start here */
    int64_t entries;
};

static void cut_block(struct reader *reader)
{
    km_span *block = &reader->input->block;
    reader->first_new = reader->pieces.count;
    while (block->first < block->last) {
        const char *from = block->first + KM_MIN(PIECE_BYTES, block->last - block->first - 1);
        const char *end = memchr(from, reader->input->newline, (size_t)(block->last - from));
        end = end ? end + 1 : block->last;
        KM_PUSH(&reader->triplets->arena, reader->pieces)->text = (km_span){block->first, end};
        block->first = end;
    }
}

static void count_lines(void *context, int64_t begin, int64_t end)
{
    const struct reader *reader = context;
    const char newline = reader->input->newline;
    for (int64_t i = begin; i < end; i++) {
        km_market_piece *piece = &reader->pieces.items[reader->first_new + (size_t)i];
        int64_t lines = piece->text.last[-1] != newline;
        /* Counting in a byte lets the compiler use whole vectors. */
        for (const char *at = piece->text.first, *last = piece->text.last; at < last;) {
            uint8_t some = 0;
            for (const char *stop = at + KM_MIN(last - at, 240); at < stop; at++)
                some = (uint8_t)(some + (*at == newline));
            lines += some;
        }
        piece->lines = lines;
    }
}

static void parse_pieces(void *context, int64_t begin, int64_t end)
{
    const struct reader *reader = context;
    for (int64_t i = begin; i < end; i++)
        km_market_parse(&reader->header, reader->input->newline,
                        &reader->pieces.items[reader->first_new + (size_t)i]);
}

static int64_t line_in_piece(const km_market_piece *piece, int64_t entry)
{
    int64_t skipped = 0;
    for (size_t i = 0; i < piece->gap_count && piece->gaps[i].entry <= entry; i++)
        skipped = piece->gaps[i].lines;
    return piece->lines_before + entry + skipped + 1;
}

static int64_t line_of_entry(const struct reader *reader, int64_t entry)
{
    KM_EACH(piece, reader->pieces) {
        if (entry < piece->entries.count)
            return line_in_piece(piece, entry);
        entry -= piece->entries.count;
    }
    return reader->input->line;
}

static km_status make_room(struct reader *reader, km_error *error)
{
    km_market_piece *first = reader->pieces.items + reader->first_new,
                    *last = reader->pieces.items + reader->pieces.count;
    const int64_t lines_before = reader->input->line;
    for (km_market_piece *piece = first; piece < last; piece++) {
        piece->lines_before = reader->input->line;
        reader->input->line += piece->lines;
    }
    km_triplet *room = NULL;
    KM_TRY(km_triplets_reserve(reader->triplets, reader->input->line - lines_before, &room, error));
    for (km_market_piece *piece = first; piece < last; piece++)
        piece->entries.items = room + (piece->lines_before - lines_before);
    return KM_OK;
}

static km_status accept_piece(struct reader *reader, const km_market_piece *piece, km_error *error)
{
    const km_market_header *header = &reader->header;
    KM_APPEND(&reader->triplets->arena, reader->triplets->segments, piece->entries);
    reader->entries += piece->entries.count;
    if (reader->entries > header->entries)
        return KM_REFUSE(reader->input, line_of_entry(reader, header->entries), error,
                         "more entries follow than the %lld that the size line declares%s",
                         (long long)header->entries,
                         header->symmetry == KM_GENERAL ? ""
                                                        : "; does the file hold both triangles?");
    if (!piece->fault.first)
        return KM_OK;
    const km_status status =
        km_market_explain(header, piece->fault, &reader->triplets->arena, error);
    return km_reader_at(reader->input, line_in_piece(piece, piece->entries.count), status, error);
}

static km_status read_block(struct reader *reader, km_error *error)
{
    cut_block(reader);
    const int64_t count = (int64_t)(reader->pieces.count - reader->first_new);
    km_parallel_for(count, 1, count_lines, reader);
    KM_TRY(km_reader_at(reader->input, reader->input->line, make_room(reader, error), error));
    km_parallel_for(count, 1, parse_pieces, reader);
    for (size_t i = reader->first_new; i < reader->pieces.count; i++)
        KM_TRY(accept_piece(reader, &reader->pieces.items[i], error));
    return km_reader_fill(reader->input, error);
}

/* An array lists each column from the top, or from the diagonal if there is a mirror image. */
static km_status place_array_entries(km_triplets *triplets, km_error *error)
{
    const bool skew = triplets->symmetry == KM_SKEW;
    int32_t row = skew, column = 0;
    KM_EACH(segment, triplets->segments)
        KM_EACH(entry, *segment) {
            entry->row = row++;
            entry->column = column;
            if (row == triplets->rows) {
                column++;
                row = triplets->symmetry == KM_GENERAL ? 0 : column + skew;
            }
        }
    km_segment diagonal = {.count = skew ? triplets->rows : 0};
    KM_TRY(km_triplets_reserve(triplets, diagonal.count, &diagonal.items, error));
    for (int32_t i = 0; i < diagonal.count; i++)
        diagonal.items[i] = (km_triplet){i, i, 0};
    KM_APPEND(&triplets->arena, triplets->segments, diagonal);
    return KM_OK;
}

static km_status read_body(struct reader *reader, km_error *error)
{
    km_text_reader *input = reader->input;
    KM_TRY(km_reader_fill(input, error));
    while (input->block.first < input->block.last)
        KM_TRY(read_block(reader, error));
    if (reader->entries < reader->header.entries)
        return KM_REFUSE(
            input, input->line, error,
            "the file ends after %lld of its %lld entries; was the download cut short?",
            (long long)reader->entries, (long long)reader->header.entries);
    if (reader->header.array)
        return place_array_entries(reader->triplets, error);
    int64_t positions[2];
    km_triplet entry;
    if (km_triplets_find_mirror(reader->triplets, positions, &entry))
        return KM_REFUSE(input, line_of_entry(reader, positions[1]), error,
                         "the file holds both triangles: (%d, %d) and its mirror image are here "
                         "and on line %lld; should the banner say 'general'?",
                         entry.row + 1, entry.column + 1,
                         (long long)line_of_entry(reader, positions[0]));
    return KM_OK;
}

km_status km_market_read(km_text_reader *input, km_triplets *triplets, bool *real_part,
                         km_error *error)
{
    struct reader reader = {.input = input, .triplets = triplets};
    KM_TRY(km_market_read_header(input, &triplets->arena, &reader.header, error));
    triplets->rows = reader.header.rows;
    triplets->cols = reader.header.cols;
    triplets->symmetry = reader.header.symmetry;
    *real_part = reader.header.numbers == 2;
    const km_status status = read_body(&reader, error);
    KM_EACH(piece, reader.pieces)
        free(piece->gaps);
    return status;
}
