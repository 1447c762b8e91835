/* The public headers compile as C++. */
#include <kmeter/plugin.h>
#include <kmeter/spmv.h>
#include <kmeter/stream.h>
#include <kmeter/workload.h>

static_assert(sizeof(km_error) == 1024, "C++ sees the same layout");
