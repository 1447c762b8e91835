/* The tables of built-in workloads and of sources. */
#include "workloads/workloads.h"

#include "base/error.h"
#include "base/text.h"
#include "sources/sparse.h"

/* Their order is that of their columns in results.csv, so new ones go last. */
static const km_workload *const builtin[] = {&km_spmv_workload,    &km_stream_workload,
                                             &km_nbody_workload,   &km_transfer_workload,
                                             &km_launch_workload,  &km_fma_workload,
                                             &km_command_workload, &km_spmm_workload,
                                             &km_cg_workload,      NULL};
static const km_source *const sources[] = {&km_sparse_source, NULL};

const km_source *km_source_of(const km_workload *workload)
{
    KM_EACH_LISTED(source, sources)
        if (km_equal((*source)->name, km_or_empty(workload->source)))
            return *source;
    return NULL;
}

const km_collection *km_collection_of(const km_workload *workload)
{
    const km_source *source = km_source_of(workload);
    return source ? source->collection : NULL;
}

/* Joins two lists of pointers that end in NULL. */
static const void *joined(km_arena *arena, const void *first, const void *second)
{
    KM_LIST(const void *) all = {0};
    KM_EACH_LISTED(item, (const void *const *)first)
        KM_APPEND(arena, all, *item);
    KM_EACH_LISTED(item, (const void *const *)second)
        KM_APPEND(arena, all, *item);
    return all.items;
}

static const km_workload *with_source(km_arena *arena, const km_workload *own,
                                      const km_source *source)
{
    const km_workload added = source->describe(arena);
    km_workload *whole = KM_NEW(arena, km_workload, 1);
    *whole = *own;
    whole->values = joined(arena, added.values, own->values);
    whole->suffixes = joined(arena, added.suffixes, own->suffixes);
    whole->generators = joined(arena, added.generators, own->generators);
    whole->columns = joined(arena, added.columns, own->columns);
    whole->busy_inputs = own->busy_inputs ? own->busy_inputs : added.busy_inputs;
    whole->varied_inputs = own->varied_inputs ? own->varied_inputs : added.varied_inputs;
    whole->conformance = joined(arena, added.conformance, own->conformance);
    whole->size_column = own->size_column ? own->size_column : added.size_column;
    return whole;
}

km_status km_add_sources(km_arena *arena, const km_workload *const **workloads, km_error *error)
{
    KM_LIST(const km_workload *) all = {0};
    KM_EACH_LISTED(workload, *workloads) {
        const km_source *source = km_source_of(*workload);
        if ((*workload)->source && !source)
            return KM_FAIL(
                error, KM_UNAVAILABLE,
                "the workload %s takes its inputs from '%s', which this kmeter does not have",
                (*workload)->name, (*workload)->source);
        KM_APPEND(arena, all, source ? with_source(arena, *workload, source) : *workload);
    }
    *workloads = all.items;
    return KM_OK;
}

const km_workload *const *km_builtin_workloads(void)
{
    static km_arena arena;
    static const km_workload *const *workloads = builtin;
    if (workloads == builtin)
        (void)km_add_sources(&arena, &workloads, &KM_NO_ERROR);
    return workloads;
}
