/* What a complex input means for cases in a real precision, which see its real parts alone. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

/* The flag of such a case. */
#define KM_REAL_PART "real_part"
/* In the identity of a complex file, this stands between the hash of all but the imaginary parts
 * and the hash of those. */
#define KM_IMAGINARY_MARK "+imaginary:"

/* False for a precision of a workload's own. */
bool km_is_complex(const char *precision);
/* An input's identity without that of its imaginary parts. */
const char *km_real_identity(km_arena *arena, const char *identity);
