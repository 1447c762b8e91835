/* The store of a prepared input. */
#include "worker/store.h"

#include "base/process.h"
#include "base/text.h"
#include "loader/plugin.h"
#include "results/row.h"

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
    const uint64_t reserved = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    if (find(self, name, NULL))
        return KM_FAIL(error, KM_ERROR, "the workload stored '%s' twice", name);
    KM_TRY(km_memory_check((double)bytes, "the prepared input", error));
    KM_TRY(km_scratch_extend(KM_SHARED_DESCRIPTOR, store->end, reserved, array, error));
    KM_APPEND(store->arena, store->arrays,
              {km_copy(store->arena, name), *array, store->end, bytes, true});
    km_json_set(km_json_child(store->reply, "arrays"), name,
                json_pack("[II]", (json_int_t)store->end, (json_int_t)bytes));
    store->end += reserved;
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
    km_json_set_number(km_json_child(((km_file_store *)self)->reply, "columns"), name, value);
}

static void warn(km_store *self, const char *flag, const char *sentence)
{
    km_json_set_text(km_json_child(((km_file_store *)self)->reply, "warnings"), flag, sentence);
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
                           json_t *reply, km_error *error)
{
    km_file_store store = {{sizeof(km_store), 0, find, create, identify, set_column, warn},
                           .arena = arena,
                           .reply = reply};
    const km_status status = km_plugin_status(workload->prepare(input, &store.store, error));
    if (status == KM_OK && input->path && !store.hasher)
        identify_file(&store.store, input->path);
    if (status != KM_OK && km_scratch_has_failed())
        warn(&store.store, KM_NO_SPACE,
             "there was no scratch space for it; --resume tries it again");
    if (store.hasher)
        km_json_set_text(reply, "identity", km_hasher_finish(store.hasher, arena));
    km_json_set_number(reply, "bytes", (double)store.end);
    return status;
}

km_status km_store_open(km_file_store *store, km_arena *arena, int descriptor, const json_t *arrays,
                        km_error *error)
{
    km_mapping file;
    KM_TRY(km_map(descriptor, &file, error));
    *store = (km_file_store){{sizeof(km_store), 0, find, NULL, NULL, NULL, NULL}, .arena = arena};
    const char *name = NULL;
    const json_t *range = NULL;
    json_object_foreach((json_t *)arrays, name, range) {
        const uint64_t offset = (uint64_t)json_integer_value(json_array_get(range, 0));
        KM_APPEND(arena, store->arrays,
                  {km_copy(arena, name), file.bytes + offset, offset,
                   (uint64_t)json_integer_value(json_array_get(range, 1)), false});
    }
    return KM_OK;
}
