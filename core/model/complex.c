/* What a complex input means for cases in a real precision. */
#include "model/complex.h"

#include "base/text.h"

#include <kmeter/precision.h>

bool km_is_complex(const char *precision)
{
    const km_precision *row = km_precision_named(precision);
    return row && row->is_complex;
}

const char *km_real_identity(km_arena *arena, const char *identity)
{
    const char *mark = strstr(identity, KM_IMAGINARY_MARK);
    return mark ? km_copy_n(arena, identity, (size_t)(mark - identity)) : identity;
}
