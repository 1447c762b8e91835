/* Collects the facts of this machine, and the libraries of this process. */
#include "machine/machine.h"

#include "base/file.h"
#include "os/library.h"
#include "os/system.h"

struct collector {
    km_arena *arena;
    km_dictionary *found;
    bool named_only;
};

static void add_fact(void *context, const char *name, const char *value)
{
    const struct collector *collector = context;
    km_dictionary_set(collector->arena, collector->found, name, value);
}

km_dictionary km_machine_facts(km_arena *arena)
{
    km_dictionary facts = {0};
    km_os_describe_machine(add_fact, &(struct collector){arena, &facts});
    return facts;
}

static void add_library(void *context, const km_loaded_library *library)
{
    const struct collector *collector = context;
    if (library->has_soname || !collector->named_only)
        add_fact(context, km_path_real(collector->arena, library->path), library->build_id);
}

void km_add_loaded_libraries(km_arena *arena, km_dictionary *libraries, bool named_only)
{
    km_each_loaded_library(add_library, &(struct collector){arena, libraries, named_only});
}
