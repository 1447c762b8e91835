/* Copies to and from the store. */
#include "workloads/helpers.h"

#include "base/memory.h"

#include <stdlib.h>

enum { NAME_BYTES = 32 };

static const char *name_in(const km_precision *precision, const char *name, char text[NAME_BYTES])
{
    (void)snprintf(text, NAME_BYTES, "%s.%s", name, precision->name);
    return text;
}

km_status km_create_in(km_store *store, const km_precision *precision, const char *name,
                       uint64_t bytes, void *array, km_error *error)
{
    char text[NAME_BYTES];
    return store->create(store, name_in(precision, name, text), bytes, array, error);
}

void *km_find_in(const km_store *store, const km_precision *precision, const char *name)
{
    char text[NAME_BYTES];
    return (void *)store->find(store, name_in(precision, name, text), NULL);
}

km_status km_store_copy(km_store *store, const char *name, const void *source, uint64_t bytes,
                        km_error *error)
{
    void *array = NULL;
    KM_TRY(store->create(store, name, bytes, &array, error));
    memcpy(array, source, bytes);
    return KM_OK;
}

void *km_open_copy(const km_store *store, const char *name, km_problem *problem)
{
    uint64_t bytes = 0;
    const void *stored = store->find(store, name, &bytes);
    problem->data = problem->state = memcpy(km_alloc(1, bytes), stored, bytes);
    return problem->state;
}

void km_close_state(km_problem *problem)
{
    free(problem->state);
}
