/* Keeps files of one short name apart in the results. */
#include "plan/parts.h"

#include "base/file.h"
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

/* The names that more than one file has, as a map to true. */
static json_t *find_clashes(km_planned_inputs inputs, const char **paths)
{
    json_t *owners = json_object();
    KM_EACH(input, inputs) {
        const json_t *owner = json_object_get(owners, input->name);
        json_t *path = km_json_path(paths[input - inputs.items]);
        json_object_set_nocheck(owners, input->name,
                                !owner || json_equal(owner, path) ? path : json_true());
        json_decref(path);
    }
    return owners;
}

/* Tries one folder more at each step, first with the short name and then with the file's. */
void km_distinguish_names(km_arena *arena, km_planned_inputs inputs)
{
    const char **stems = KM_NEW(arena, const char *, inputs.count);
    const char **paths = KM_NEW(arena, const char *, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        stems[i] = inputs.items[i].name;
        paths[i] = km_path_real(arena, inputs.items[i].path);
    }
    bool clash = true;
    for (size_t step = 1; clash && step < 2 * (size_t)MOST_FOLDERS; step++) {
        json_t *clashes = find_clashes(inputs, paths);
        clash = false;
        for (size_t i = 0; i < inputs.count; i++) {
            km_planned_input *input = &inputs.items[i];
            if (*input->path && json_is_true(json_object_get(clashes, input->name))) {
                input->name = with_folders(arena, input->path, step / 2,
                                           step % 2 ? km_path_name(input->path) : stems[i]);
                clash = true;
            }
        }
        json_decref(clashes);
    }
}
