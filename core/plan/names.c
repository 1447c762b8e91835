/* Keeps files of one short name apart in the results. */
#include "plan/names.h"

#include "base/file.h"
#include "base/index.h"
#include "base/text.h"

enum { MOST_FOLDERS = 64 };

/* The last `folders` folders of the path, then `name`. */
static const char *with_folders(km_arena *arena, const char *path, size_t folders, const char *name)
{
    const km_strings parts = km_split(arena, km_path_real(arena, km_path_folder(arena, path)), "/");
    for (size_t i = parts.count; i > 0 && folders > 0; folders--)
        name = km_format(arena, "%s/%s", parts.items[--i], name);
    return name;
}

/* The names that more than one file has. */
static km_index find_clashes(km_arena *arena, km_planned_inputs inputs, const char **paths)
{
    km_lookup owners = {0};
    km_index clashes = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        const char *name = inputs.items[i].at.input;
        const size_t owner = km_lookup_get(&owners, name);
        if (owner == KM_ABSENT)
            km_lookup_set(arena, &owners, name, i);
        else if (!km_equal(paths[owner], paths[i]))
            (void)km_index_add(arena, &clashes, name);
    }
    return clashes;
}

/* Tries one folder more at each step, first with the short name and then with the file's. */
void km_distinguish_names(km_arena *arena, km_planned_inputs inputs)
{
    const char **stems = KM_NEW(arena, const char *, inputs.count);
    const char **paths = KM_NEW(arena, const char *, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        stems[i] = inputs.items[i].at.input;
        paths[i] = km_path_real(arena, inputs.items[i].path);
    }
    bool clash = true;
    for (size_t step = 1; clash && step < 2 * (size_t)MOST_FOLDERS; step++) {
        const km_index clashes = find_clashes(arena, inputs, paths);
        clash = false;
        for (size_t i = 0; i < inputs.count; i++) {
            km_planned_input *input = &inputs.items[i];
            if (*input->path && km_index_has(&clashes, input->at.input)) {
                input->at.input = with_folders(arena, input->path, step / 2,
                                               step % 2 ? km_path_name(input->path) : stems[i]);
                clash = true;
            }
        }
    }
}
