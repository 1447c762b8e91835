/* The shared libraries that this process has really loaded. */
#include "machine/machine.h"

#include "base/file.h"
#include "base/text.h"

#include <link.h>
#include <sys/stat.h>

struct search {
    km_arena arena;
    json_t *libraries, *added;
    bool named_only;
    unsigned long long loads_before, *loads; /* how many the process has ever made */
};

static const void *segment_address(const struct dl_phdr_info *object, const ElfW(Phdr) * segment)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)(object->dlpi_addr + segment->p_vaddr);
}

static size_t round_up(size_t bytes, size_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

static const char *build_id_in(km_arena *arena, const unsigned char *notes,
                               const ElfW(Phdr) * segment)
{
    const size_t alignment = KM_MAX(segment->p_align, 4);
    ElfW(Nhdr) note;
    for (size_t at = 0; at + sizeof note <= segment->p_memsz;) {
        memcpy(&note, notes + at, sizeof note);
        const size_t content = round_up(at + sizeof note + note.n_namesz, alignment);
        if (content + note.n_descsz > segment->p_memsz)
            break;
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == 4 &&
            memcmp(notes + at + sizeof note, "GNU", 4) == 0) {
            char *text = KM_NEW(arena, char, 2 * (size_t)note.n_descsz + 1);
            for (size_t i = 0; i < note.n_descsz; i++)
                (void)sprintf(text + 2 * i, "%02x", notes[content + i]);
            return text;
        }
        at = round_up(content + note.n_descsz, alignment);
    }
    return NULL;
}

static bool has_soname(const ElfW(Dyn) * entry)
{
    while (entry->d_tag != DT_NULL && entry->d_tag != DT_SONAME)
        entry++;
    return entry->d_tag == DT_SONAME;
}

static int add_library(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    struct stat info;
    if (object->dlpi_adds == search->loads_before)
        return 1; /* nothing is new */
    *search->loads = object->dlpi_adds;
    if (!strchr(object->dlpi_name, '/') || stat(object->dlpi_name, &info) != 0)
        return 0;
    const char *id = NULL;
    bool named = false;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
        if (segment->p_type == PT_NOTE && !id)
            id = build_id_in(&search->arena, segment_address(object, segment), segment);
        else if (segment->p_type == PT_DYNAMIC)
            named = has_soname(segment_address(object, segment));
    const char *path = km_path_real(&search->arena, object->dlpi_name);
    if ((named || !search->named_only) && !json_object_get(search->libraries, path)) {
        id =
            id ? id : km_format(&search->arena, "no build id, %lld bytes", (long long)info.st_size);
        km_json_set_text(search->libraries, path, id);
        km_json_set_text(search->added, path, id);
    }
    return 0;
}

void km_add_loaded_libraries(json_t *libraries, json_t *added, bool named_only)
{
    static unsigned long long loads;
    struct search search = {.libraries = libraries,
                            .added = added,
                            .named_only = named_only,
                            .loads_before = loads,
                            .loads = &loads};
    (void)dl_iterate_phdr(add_library, &search);
    km_arena_free(&search.arena);
}
