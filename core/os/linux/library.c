/* Shared libraries on Linux, and their build ids. */
#include "os/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

enum { BUILD_ID_CHARACTERS = 256 };

const char km_library_suffix[] = ".so";

/* Before glibc 2.34 the checks are built in, and the loader only remarks on the missing library.
 * AddressSanitizer has its own heap, and refuses to start behind another. */
const char *const km_heap_check_variables[] = {
#ifndef __SANITIZE_ADDRESS__
    "LD_PRELOAD=libc_malloc_debug.so.0", "MALLOC_CHECK_=3", "MALLOC_PERTURB_=165",
#endif
    NULL};

void *km_library_open(const char *path)
{
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const char *km_library_failure(void)
{
    static char text[1024];
    const char *cause = dlerror();
    cause = cause ? cause : "dlopen failed";
    (void)snprintf(text, sizeof text, "%s%s", cause,
                   strstr(cause, "cannot open shared")
                       ? "; install that library, or add its folder to LD_LIBRARY_PATH"
                       : "");
    return text;
}

void *km_library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

static const void *segment_address(const struct dl_phdr_info *object, const ElfW(Phdr) * segment)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)(object->dlpi_addr + segment->p_vaddr);
}

/* Leaves `text` alone if the segment's notes have no build id. */
static void read_build_id(const unsigned char *notes, const ElfW(Phdr) * segment, char *text)
{
    const size_t alignment = MAX(segment->p_align, 4);
    ElfW(Nhdr) note;
    for (size_t at = 0; at + sizeof note <= segment->p_memsz;) {
        memcpy(&note, notes + at, sizeof note);
        const size_t content = roundup(at + sizeof note + note.n_namesz, alignment);
        if (content + note.n_descsz > segment->p_memsz)
            return;
        if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == 4 &&
            memcmp(notes + at + sizeof note, "GNU", 4) == 0) {
            for (size_t i = 0; i < MIN(note.n_descsz, BUILD_ID_CHARACTERS / 2); i++)
                (void)sprintf(text + 2 * i, "%02x", notes[content + i]);
            return;
        }
        at = roundup(content + note.n_descsz, alignment);
    }
}

static bool has_soname(const ElfW(Dyn) * entry)
{
    while (entry->d_tag != DT_NULL && entry->d_tag != DT_SONAME)
        entry++;
    return entry->d_tag == DT_SONAME;
}

struct listing {
    void (*found)(void *context, const km_loaded_library *library);
    void *context;
    unsigned long long loads_before, loads; /* how many the process has ever made */
};

static int visit_object(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct listing *listing = context;
    struct stat file;
    char id[BUILD_ID_CHARACTERS + 1] = "";
    km_loaded_library library = {object->dlpi_name, id};
    if ((listing->loads = object->dlpi_adds) == listing->loads_before)
        return 1;
    if (!strchr(object->dlpi_name, '/') || stat(object->dlpi_name, &file) != 0)
        return 0;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr;
         segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
        if (segment->p_type == PT_NOTE && !*id)
            read_build_id(segment_address(object, segment), segment, id);
        else if (segment->p_type == PT_DYNAMIC)
            library.has_soname = has_soname(segment_address(object, segment));
    library.unidentified_bytes = *id ? 0 : file.st_size;
    listing->found(listing->context, &library);
    return 0;
}

void km_each_loaded_library(void (*found)(void *context, const km_loaded_library *library),
                            void *context)
{
    static unsigned long long loads;
    struct listing listing = {found, context, loads, loads};
    (void)dl_iterate_phdr(visit_object, &listing);
    loads = listing.loads;
}
