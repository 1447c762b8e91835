/* Iterations as CUDA graphs. There is a graph for each power of two up to 128, so that any batch is
 * a few launches, and nothing is left to record while it is timed. Iterations of many launches
 * need no large powers. */
#include "cuda/graphs.h"

enum { GRAPHS = 8, ENOUGH_NODES = 512 };

static void free_graphs(void *recorded)
{
    cudaGraphExec_t *graphs = recorded;
    for (int i = 0; i < GRAPHS && graphs[i]; i++)
        (void)cudaGraphExecDestroy(graphs[i]);
    free(recorded);
}

/* A call that waits for the device spoils the capture, whatever status it gives. */
static km_status capture(const km_cuda *cuda, km_gpu_work work, uint64_t iterations,
                         cudaGraph_t *graph, size_t *nodes, km_error *error)
{
    KM_CUDA_TRY(cudaStreamBeginCapture(cuda->stream, cudaStreamCaptureModeRelaxed), error);
    const km_status status = km_cuda_enqueue(cuda, work, iterations, error);
    const cudaError_t outcome = cudaStreamEndCapture(cuda->stream, graph);
    *nodes = 0;
    if (outcome == cudaSuccess) {
        KM_TRY(status);
        KM_CUDA_TRY(cudaGraphGetNodes(*graph, NULL, nodes), error);
    }
    (void)cudaGetLastError();
    return *nodes ? KM_OK
                  : KM_FAIL(error, KM_UNSUPPORTED, "an iteration cannot be recorded in a graph: %s",
                            outcome == cudaSuccess ? "it queues nothing on the device's stream"
                                                   : cudaGetErrorString(outcome));
}

static km_status make_graph(const km_cuda *cuda, km_gpu_work work, uint64_t iterations,
                            cudaGraphExec_t *runnable, size_t *nodes, km_error *error)
{
    cudaGraph_t graph = NULL;
    km_status status = capture(cuda, work, iterations, &graph, nodes, error);
    if (status == KM_OK)
        status = km_cuda_status(cudaGraphInstantiateWithFlags(runnable, graph, 0),
                                "cudaGraphInstantiate", error);
    if (graph)
        (void)cudaGraphDestroy(graph);
    KM_TRY(status);
    return km_cuda_status(cudaGraphUpload(*runnable, cuda->stream), "cudaGraphUpload", error);
}

km_status km_cuda_record(km_gpu *gpu, km_gpu_work *work, km_error *error)
{
    const km_cuda *cuda = (km_cuda *)gpu;
    cudaGraphExec_t *graphs = calloc(GRAPHS, sizeof(cudaGraphExec_t));
    if (!graphs)
        return KM_FAIL(error, KM_OUT_OF_MEMORY, "the host has no memory left");
    work->graphs = graphs;
    work->free_graphs = free_graphs;
    size_t nodes = 0;
    for (int i = 0; i < GRAPHS && nodes < ENOUGH_NODES; i++)
        KM_TRY(make_graph(cuda, *work, (uint64_t)1 << i, &graphs[i], &nodes, error));
    return km_cuda_status(cudaStreamSynchronize(cuda->stream), "cudaStreamSynchronize", error);
}

km_status km_cuda_replay(const km_cuda *cuda, const void *graphs, uint64_t iterations,
                         km_error *error)
{
    const cudaGraphExec_t *by_power = graphs;
    for (int i = GRAPHS - 1; i >= 0; i--)
        for (const uint64_t held = (uint64_t)1 << i; by_power[i] && iterations >= held;
             iterations -= held)
            KM_CUDA_TRY(cudaGraphLaunch(by_power[i], cuda->stream), error);
    return KM_OK;
}
