/* gzip through zlib. */
#include "sources/gunzip.h"

#include "base/memory.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, MOST_INPUT = 1 << 30 };

bool km_is_gzip(km_mapping file)
{
    return file.length >= 2 && memcmp(file.bytes, "\x1f\x8b", 2) == 0;
}

void km_gunzip_start(km_gunzip *gunzip, km_mapping file)
{
    gunzip->stream = (z_stream){0};
    gunzip->rest = file;
    gunzip->ended = false;
    gunzip->fault =
        inflateInit2(&gunzip->stream, GZIP_WINDOW) == Z_OK ? NULL : "zlib did not start";
}

static void inflate_some(km_gunzip *gunzip)
{
    z_stream *stream = &gunzip->stream;
    const uInt offered = (uInt)KM_MIN(gunzip->rest.length, MOST_INPUT);
    stream->next_in = (const unsigned char *)gunzip->rest.bytes;
    stream->avail_in = offered;
    const int outcome = inflate(stream, Z_NO_FLUSH);
    gunzip->rest.bytes += offered - stream->avail_in;
    gunzip->rest.length -= offered - stream->avail_in;
    if (outcome == Z_STREAM_END) /* pigz and bgzip write several streams in a row */
        gunzip->ended = !km_is_gzip(gunzip->rest) || inflateReset(stream) != Z_OK;
    else if (outcome != Z_OK)
        gunzip->fault = stream->msg ? stream->msg : "truncated gzip input";
}

ptrdiff_t km_gunzip_read(km_gunzip *gunzip)
{
    gunzip->stream.next_out = gunzip->bytes;
    gunzip->stream.avail_out = sizeof gunzip->bytes;
    while (gunzip->stream.avail_out && !gunzip->ended && !gunzip->fault)
        inflate_some(gunzip);
    return gunzip->fault ? -1 : (ptrdiff_t)(sizeof gunzip->bytes - gunzip->stream.avail_out);
}

void km_gunzip_end(km_gunzip *gunzip)
{
    (void)inflateEnd(&gunzip->stream);
}
