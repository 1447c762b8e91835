/* Cuts each block of a text into pieces, parses them in parallel, and checks the whole. */
#include "sources/lines.h"

#include "base/parallel.h"

enum { PIECE_BYTES = 256 << 10 };

void km_note_gap(km_piece *piece, int64_t entry)
{
    const struct km_gap last =
        piece->gap_count ? piece->gaps[piece->gap_count - 1] : (struct km_gap){-1, 0};
    if (last.entry != entry && ++piece->gap_count > piece->gap_room) {
        piece->gap_room = 2 * piece->gap_count;
        piece->gaps = km_realloc(piece->gaps, piece->gap_room * sizeof last);
    }
    piece->gaps[piece->gap_count - 1] = (struct km_gap){entry, last.lines + 1};
}

static void cut_block(km_lines *lines)
{
    km_reader *input = lines->input;
    lines->first_new = lines->pieces.count;
    while (input->block.first < input->block.last) {
        const char *first = input->block.first;
        input->block.first += KM_MIN(PIECE_BYTES, km_span_length(input->block) - 1);
        (void)km_take_line(&input->block, input->newline);
        KM_PUSH(&input->arena, lines->pieces)->text = (km_span){first, input->block.first};
    }
}

static void count_lines(void *context, int64_t index, int64_t end)
{
    (void)end;
    const km_lines *lines = context;
    km_piece *piece = &lines->pieces.items[lines->first_new + (size_t)index];
    piece->lines = km_count_lines(piece->text, lines->input->newline);
}

static void parse_piece(void *context, int64_t index, int64_t end)
{
    (void)end;
    const km_lines *lines = context;
    km_piece *piece = &lines->pieces.items[lines->first_new + (size_t)index];
    lines->parse(
        lines->syntax,
        (km_cursor){piece->text.first, piece->text.last, lines->input->newline, lines->comment},
        piece);
}

static int64_t line_in_piece(const km_piece *piece, int64_t entry)
{
    int64_t skipped = 0;
    for (size_t i = 0; i < piece->gap_count && piece->gaps[i].entry <= entry; i++)
        skipped = piece->gaps[i].lines;
    return piece->lines_before + entry + skipped + 1;
}

int64_t km_line_of_entry(const km_lines *lines, int64_t entry)
{
    KM_EACH(piece, lines->pieces) {
        if (entry < piece->entries.count)
            return line_in_piece(piece, entry);
        entry -= piece->entries.count;
    }
    return lines->input->line;
}

static km_status make_room(km_lines *lines, km_error *error)
{
    km_piece *first = lines->pieces.items + lines->first_new,
             *last = lines->pieces.items + lines->pieces.count;
    km_reader *input = lines->input;
    const int64_t lines_before = input->line;
    for (km_piece *piece = first; piece < last; piece++) {
        piece->lines_before = input->line;
        input->line += piece->lines;
    }
    km_segment room = {0};
    KM_TRY(km_triplets_reserve(&input->triplets, input->line - lines_before, &room, error));
    for (km_piece *piece = first; piece < last; piece++) {
        const int64_t start = piece->lines_before - lines_before;
        piece->entries.items = room.items + start;
        piece->entries.imaginary = room.imaginary ? room.imaginary + start : NULL;
    }
    return KM_OK;
}

static km_status accept_piece(km_lines *lines, const km_piece *piece, km_error *error)
{
    km_reader *input = lines->input;
    KM_APPEND(&input->triplets.arena, input->triplets.segments, piece->entries);
    lines->entries += piece->entries.count;
    input->entries += piece->entries.count;
    if (lines->entries > lines->most_entries)
        return KM_REFUSE(input, km_line_of_entry(lines, lines->most_entries), error,
                         "more entries follow than the %lld that the file declares%s",
                         (long long)lines->least_entries, lines->excess_hint);
    if (!piece->fault.first)
        return KM_OK;
    return km_reader_at(input, line_in_piece(piece, piece->entries.count),
                        lines->explain(lines->syntax, piece->fault, &input->arena, error), error);
}

static km_status read_block(km_lines *lines, km_error *error)
{
    km_reader *input = lines->input;
    cut_block(lines);
    const int64_t count = (int64_t)(lines->pieces.count - lines->first_new);
    km_parallel_for(count, 1, count_lines, lines);
    KM_TRY(km_reader_at(input, input->line, make_room(lines, error), error));
    km_parallel_for(count, 1, parse_piece, lines);
    for (size_t i = lines->first_new; i < lines->pieces.count; i++)
        KM_APPEND(&input->triplets.arena, input->triplets.allocations, lines->pieces.items[i].gaps);
    for (size_t i = lines->first_new; i < lines->pieces.count; i++)
        KM_TRY(accept_piece(lines, &lines->pieces.items[i], error));
    return km_reader_fill(input, error);
}

km_status km_read_lines(km_lines *lines, km_error *error)
{
    km_reader *input = lines->input;
    KM_TRY(km_reader_fill(input, error));
    while (input->block.first < input->block.last)
        KM_TRY(read_block(lines, error));
    if (lines->entries >= lines->least_entries)
        return KM_OK;
    return KM_REFUSE(input, input->line, error,
                     "the file ends after %lld of its %lld entries; was the download cut short?",
                     (long long)lines->entries, (long long)lines->least_entries);
}
