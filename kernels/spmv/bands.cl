/* Bands, for an x that is larger than the cache (propagation blocking, Beamer et al. 2017).
 *
 * A first launch copies x to one number for each entry, a band of columns after the other, so that
 * the band stays in the cache. The matrix's columns then point into that copy. Within a band the
 * entries keep their order, so the product reads each band's part of the copy from start to end. */

#define BAND_PARAMETERS int entries, int stretches, int stretch_entries, int band_columns

/* A thread for each stretch of entries. `counts` has a number for each band and stretch. */
KERNEL(count_bands, BAND_PARAMETERS, int bands, IN(int) columns, GLOBAL int *counts)
{
    const int stretch = GLOBAL_THREAD;
    if (stretch >= stretches)
        return;
    for (int band = 0; band < bands; band++)
        counts[band * stretches + stretch] = 0;
    for (int k = stretch * stretch_entries; k < min((stretch + 1) * stretch_entries, entries); k++)
        counts[columns[k] / band_columns * stretches + stretch]++;
}

/* `places` has the sums of the counts before each. */
KERNEL(sort_into_bands, BAND_PARAMETERS, GLOBAL int *places, GLOBAL int *columns, OUT(int) sources)
{
    const int stretch = GLOBAL_THREAD;
    if (stretch >= stretches)
        return;
    for (int k = stretch * stretch_entries; k < min((stretch + 1) * stretch_entries, entries);
         k++) {
        const int place = places[columns[k] / band_columns * stretches + stretch]++;
        sources[place] = columns[k];
        columns[k] = place;
    }
}

#define BAND_DEPTH 4

KERNEL(copy_bands, int entries, IN(uint) sources, GLOBAL const km_stored *x, GLOBAL km_stored *copy)
{
    const int first = GROUP_ID * GROUP * BAND_DEPTH + THREAD;
    uint columns[BAND_DEPTH];
    km_stored numbers[BAND_DEPTH];
    UNROLL
    for (int j = 0; j < BAND_DEPTH; j++)
        columns[j] = stream_word(sources + first + j * GROUP, first + j * GROUP < entries);
    x = WHEN_READY(x);
    UNROLL
    for (int j = 0; j < BAND_DEPTH; j++)
        numbers[j] = x[columns[j]];
    UNROLL
    for (int j = 0; j < BAND_DEPTH; j++)
        if (first + j * GROUP < entries)
            stream_out(copy + first + j * GROUP, numbers[j]);
}
