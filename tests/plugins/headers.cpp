/* The public headers and the kit's compile as C++. */
#include "cpu/cg.h"
#include "cpu/task.h"
#include "cpu/team.h"
#include "formats/bsr.h"
#include "formats/classic.h"
#include "formats/column_blocks.h"
#include "formats/csr.h"
#include "formats/panel_slices.h"
#include "formats/profile.h"
#include "gpu/cg.h"
#include "gpu/device.h"
#include "gpu/task.h"
#include "product.h"
#include "support.h"
#include "tuner.h"

#include <kmeter/checking.h>
#include <kmeter/fma.h>
#include <kmeter/launch.h>
#include <kmeter/nbody.h>
#include <kmeter/plugin.h>
#include <kmeter/precision.h>
#include <kmeter/random.h>
#include <kmeter/sensors.h>
#include <kmeter/spmm.h>
#include <kmeter/spmv.h>
#include <kmeter/stream.h>
#include <kmeter/transfer.h>
#include <kmeter/wide.h>
#include <kmeter/workload.h>

static km_status build(km_gpu_task *task, km_error *error)
{
    int32_t *numbers = nullptr;
    KM_TAKE(&task->pool, numbers, 4, error);
    return km_gpu_add_launch(task,
                             km_gpu_launch{.file = "a",
                                           .name = "b",
                                           .groups = 1,
                                           KM_ARGUMENTS(KM_INT(4), KM_UPLOAD(task, numbers, 4))});
}

static const km_kernel kernel = KM_GPU_KERNEL("spmv", KM_SPMV_VERSION, build, .name = "cpp");
KM_DEFINE_GPU_PLUGIN(.name = "cpp", .kernels = KM_KERNELS(&kernel))

static_assert(sizeof(km_error) == 1024, "C++ sees the same layout");
