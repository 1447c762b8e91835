/* stream, as loops that the compiler vectorises. */
#include "typed.h"

#include <kmeter/stream.h>

BODY(stream)
{
    const km_stream *stream = task->request->problem->data;
    const int64_t first = km_share(task, thread, stream->elements, 64),
                  last = km_share(task, thread + 1, stream->elements, 64);
    const real *restrict b = task->input, *restrict c = b + stream->c_offset,
                         scalar = (real)stream->scalar;
    real *restrict a = task->output, sum = 0;
#define SWEEP(statement)                                                                           \
    _Pragma("omp simd reduction(+ : sum)") for (int64_t i = first; i < last; i++) statement
    switch (stream->operation) {
    case KM_STREAM_COPY:
        SWEEP(a[i] = b[i]);
        break;
    case KM_STREAM_SCALE:
        SWEEP(a[i] = scalar * b[i]);
        break;
    case KM_STREAM_ADD:
        SWEEP(a[i] = b[i] + c[i]);
        break;
    case KM_STREAM_TRIAD:
        SWEEP(a[i] = b[i] + scalar * c[i]);
        break;
    default:
        SWEEP(sum += b[i] * c[i]);
        task->carries[thread] = (km_carry){0, sum};
        if (thread == 0)
            a[0] = 0;
    }
}
