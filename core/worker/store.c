/* The store of a prepared input. */
#include "worker/store.h"

#include "base/text.h"
#include "loader/plugin.h"
#include "model/complex.h"
#include "model/row.h"
#include "workloads/workloads.h"

enum { ALIGNMENT = 64 << 10, PAGE_BYTES = 4096 }; /* the largest and the smallest page */

/* Reading each page first keeps its fault out of some kernel's set-up time. */
static const void *find(const km_store *self, const char *name, uint64_t *bytes)
{
    KM_EACH(array, ((const km_file_store *)self)->arrays) {
        if (!km_equal(array->name, name))
            continue;
        for (uint64_t at = 0; !array->resident && at < array->length; at += PAGE_BYTES)
            (void)((const volatile char *)array->bytes)[at];
        array->resident = true;
        if (bytes)
            *bytes = array->length;
        return array->bytes;
    }
    return NULL;
}

static km_status create(km_store *self, const char *name, uint64_t bytes, void **array,
                        km_error *error)
{
    km_file_store *store = (km_file_store *)self;
    km_prepared_input *prepared = store->prepared;
    const uint64_t reserved = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    if (find(self, name, NULL))
        return KM_FAIL(error, KM_ERROR, "the workload stored '%s' twice", name);
    KM_TRY(km_memory_check((double)bytes, "the prepared input", error));
    const uint64_t end = (uint64_t)prepared->bytes;
    const km_status status = km_scratch_extend(store->file, end, reserved, array, error);
    prepared->out_of_space = status != KM_OK;
    KM_TRY(status);
    name = km_copy(store->arena, name);
    KM_APPEND(store->arena, store->arrays, {name, *array, bytes, true});
    KM_APPEND(store->arena, prepared->arrays, {name, (double)end, (double)bytes});
    prepared->bytes += (double)reserved;
    return KM_OK;
}

static void identify(km_store *self, const void *content, uint64_t bytes)
{
    km_file_store *store = (km_file_store *)self;
    if (!store->hasher)
        store->hasher = km_hasher_new();
    km_hasher_add(store->hasher, content, bytes);
}

static void set_column(km_store *self, const char *name, double value)
{
    const km_file_store *store = (km_file_store *)self;
    km_set_reading(store->arena, &store->prepared->columns, name, value);
}

static void warn(km_store *self, const char *flag, const char *sentence)
{
    const km_file_store *store = (km_file_store *)self;
    KM_APPEND(
        store->arena, store->prepared->warnings,
        {km_copy(store->arena, km_or_empty(flag)), km_copy(store->arena, km_or_empty(sentence))});
}

/* A file that its workload does not identify is known by its bytes. */
static void identify_file(km_store *store, const char *path)
{
    km_mapping file;
    if (km_map_path(path, &file, &(km_error){0}) != KM_OK)
        return;
    identify(store, file.bytes, file.length);
    km_unmap(&file);
}

km_status km_store_prepare(km_arena *arena, const km_workload *workload, const km_input *input,
                           const char *reorder, km_handle file, km_prepared_input *prepared,
                           km_error *error)
{
    km_file_store store = {{sizeof(km_store), 0, find, create, identify, set_column, warn},
                           .arena = arena,
                           .file = file,
                           .prepared = prepared};
    const km_source *source = km_source_of(workload);
    km_source_job job = {arena, workload->prepare,
                         source ? km_reordering_named(source->reorderings, reorder) : NULL};
    const km_status status =
        km_plugin_status(source ? source->prepare(input, &job, &store.store, error)
                                : workload->prepare(input, &store.store, error));
    if (status == KM_OK && input->path && !store.hasher)
        identify_file(&store.store, input->path);
    prepared->out_of_space &= status != KM_OK;
    if (prepared->out_of_space)
        warn(&store.store, KM_NO_SPACE,
             "there was no scratch space for it; --resume tries it again");
    if (store.hasher)
        prepared->identity = km_hasher_finish(store.hasher, arena);
    if (job.imaginary_hash)
        prepared->identity =
            km_format(arena, "%s" KM_IMAGINARY_MARK "%s", prepared->identity, job.imaginary_hash);
    return status;
}

km_status km_store_open(km_file_store *store, km_arena *arena, km_handle file,
                        km_stored_arrays arrays, km_error *error)
{
    km_mapping mapping;
    KM_TRY(km_map(file, &mapping, error));
    *store = (km_file_store){{sizeof(km_store), 0, find, NULL, NULL, NULL, NULL}, .arena = arena};
    KM_EACH(array, arrays)
        KM_APPEND(
            arena, store->arrays,
            {array->name, mapping.bytes + (size_t)array->offset, (uint64_t)array->bytes, false});
    return KM_OK;
}
