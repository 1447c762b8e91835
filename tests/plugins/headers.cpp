/* The public headers compile as C++. */
#include <kmeter/checking.h>
#include <kmeter/fma.h>
#include <kmeter/launch.h>
#include <kmeter/nbody.h>
#include <kmeter/plugin.h>
#include <kmeter/precision.h>
#include <kmeter/random.h>
#include <kmeter/sensors.h>
#include <kmeter/spmv.h>
#include <kmeter/stream.h>
#include <kmeter/transfer.h>
#include <kmeter/workload.h>

static_assert(sizeof(km_error) == 1024, "C++ sees the same layout");
