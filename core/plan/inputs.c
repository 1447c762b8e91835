/* Expands an item of `inputs`: a file, a folder, a glob, a generator or part of a collection. */
#include "plan/inputs.h"

#include "base/file.h"
#include "base/glob.h"
#include "base/text.h"
#include "plan/variants.h"
#include "workloads/workloads.h"

struct expansion {
    km_arena *arena;
    const km_workload *workload;
    km_planned_inputs *inputs;
};

const km_generator *km_generator_in(const km_workload *workload, const char *text)
{
    const size_t length = strcspn(text, ":");
    KM_EACH_LISTED(generator, workload->generators)
        if (strlen((*generator)->name) == length && strncmp((*generator)->name, text, length) == 0)
            return *generator;
    return NULL;
}

static km_strings generator_names(struct expansion expansion)
{
    km_strings names = {0};
    KM_EACH_LISTED(generator, expansion.workload->generators)
        KM_APPEND(expansion.arena, names, (*generator)->name);
    return names;
}

static const char *identity_of(km_arena *arena, const km_generator *generator, km_settings keys)
{
    return km_format(
        arena, "%s:%s", generator->name,
        km_settings_text(arena, km_changed_settings(arena, generator->keys, keys), true, ","));
}

static km_status add_generated(struct expansion expansion, const km_generator *generator,
                               const km_node *keys, km_error *error)
{
    km_arena *arena = expansion.arena;
    KM_EACH(key, keys->keys)
        if (!km_option_named(generator->keys, (*key)->text) && !km_equal((*key)->text, "generate"))
            return KM_REJECT(
                *key, error, "%s has no key '%s'%s", generator->name, (*key)->text,
                km_suggest(arena, (*key)->text, km_option_names(arena, generator->keys)));
    km_variants variants = {0};
    KM_TRY(km_expand_options(arena, generator->keys, keys, &variants, error));
    KM_EACH(variant, variants) {
        const char *shown = km_settings_text(arena, variant->chosen, false, ",");
        KM_APPEND(
            arena, *expansion.inputs,
            {.workload = expansion.workload,
             .at.input = km_format(arena, "%s%s%s", generator->name, *shown ? ":" : "", shown),
             .path = "",
             .generator = generator->name,
             .keys = variant->settings,
             .identity = identity_of(arena, generator, variant->settings)});
    }
    return KM_OK;
}

static km_status expand_map(struct expansion expansion, const km_node *map, km_error *error)
{
    const km_node *name = km_node_get(map, "generate");
    const km_generator *generator =
        km_generator_in(expansion.workload, name ? name->text : expansion.workload->name);
    if (generator && (!name || km_equal(name->text, generator->name)))
        return add_generated(expansion, generator, map, error);
    if (!name)
        return KM_REJECT(map, error,
                         "an input that is a map names its generator, as in {generate: NAME, KEY: "
                         "VALUE}; in NAME:KEY=VALUE, put no space after the colon");
    return KM_REJECT(name, error, "%s has no generator '%s'%s", expansion.workload->name,
                     name->text,
                     km_suggest(expansion.arena, name->text, generator_names(expansion)));
}

static km_status expand_shorthand(struct expansion expansion, const km_generator *generator,
                                  const km_node *node, km_error *error)
{
    km_arena *arena = expansion.arena;
    km_node *map = km_node_new(arena, KM_MAP_NODE, node);
    const km_strings pairs = km_split(arena, node->text + strlen(generator->name), ":, ");
    KM_EACH(pair, pairs) {
        const char *sign = strchr(*pair, '='), *key = km_copy_n(arena, *pair, strcspn(*pair, "="));
        if (!sign || km_node_get(map, key))
            return KM_REJECT(node, error,
                             "'%s' should be %s:KEY=VALUE,KEY=VALUE, with each key once",
                             node->text, generator->name);
        km_node_put(arena, map, km_scalar(arena, key, node), km_scalar(arena, sign + 1, node));
    }
    return add_generated(expansion, generator, map, error);
}

/* The length of the longest of the workload's suffixes that a name has. */
static size_t suffix_length(const km_workload *workload, const char *name)
{
    size_t longest = 0;
    KM_EACH_LISTED(suffix, workload->suffixes)
        if (km_ends_with(name, *suffix) && strlen(*suffix) < strlen(name))
            longest = KM_MAX(longest, strlen(*suffix));
    return longest;
}

static const char *short_name(struct expansion expansion, const char *path)
{
    const char *name = km_path_name(path);
    return km_copy_n(expansion.arena, name, strlen(name) - suffix_length(expansion.workload, name));
}

static void add_file(struct expansion expansion, const char *path)
{
    KM_APPEND(expansion.arena, *expansion.inputs,
              {.workload = expansion.workload,
               .at.input = short_name(expansion, path),
               .path = path,
               .generator = "",
               .identity = ""});
}

/* A folder gives its files with the workload's suffixes, and NAME/NAME of an unpacked archive. */
static void add_path(struct expansion expansion, const char *path)
{
    if (!km_is_folder(path)) {
        add_file(expansion, path);
        return;
    }
    const km_strings entries = km_list_folder(expansion.arena, path);
    KM_EACH(entry, entries) {
        const km_strings inner = km_list_folder(expansion.arena, *entry);
        if (!km_is_folder(*entry) && suffix_length(expansion.workload, km_path_name(*entry)))
            add_file(expansion, *entry);
        KM_EACH(file, inner)
            if (suffix_length(expansion.workload, km_path_name(*file)) &&
                km_equal(short_name(expansion, *file), km_path_name(*entry)))
                add_file(expansion, *file);
    }
}

/* What follows a collection's name in NAME:MEMBER or {NAME: ...}, or NULL. */
static const km_node *selection_in(km_arena *arena, const km_collection *collection,
                                   const km_node *node)
{
    if (collection && km_starts_with(node->text, km_format(arena, "%s:", collection->name)))
        return km_scalar(arena, strchr(node->text, ':') + 1, node);
    return collection && node->keys.count == 1 ? km_node_get(node, collection->name) : NULL;
}

static km_status add_members(struct expansion expansion, const km_collection *collection,
                             const km_node *selection, km_error *error)
{
    const km_nodes selections = km_node_items(expansion.arena, selection);
    if (!selections.count)
        return KM_REJECT(selection, error,
                         "'%s' needs a name or a selection; {} selects everything",
                         collection->name);
    KM_EACH(each, selections) {
        km_strings members = {0};
        KM_TRY(collection->select(expansion.arena, *each, &members, error));
        KM_EACH(member, members) {
            add_file(expansion, collection->path(expansion.arena, *member));
            expansion.inputs->items[expansion.inputs->count - 1].member = *member;
        }
    }
    return KM_OK;
}

static km_status explain_missing(struct expansion expansion, const km_node *node, const char *path,
                                 km_error *error)
{
    km_arena *arena = expansion.arena;
    const char *text = node->text, *head = km_copy_n(arena, text, strcspn(text, ":"));
    if (km_is_folder(path))
        return KM_REJECT(node, error,
                         "the folder '%s' holds no input of %s, such as a file ending in %s", path,
                         expansion.workload->name, expansion.workload->suffixes[0]);
    if (km_is_pattern(text))
        return KM_REJECT(node, error, "no file matches '%s'", path);
    if (!km_strings_of(expansion.workload->suffixes).count ||
        (strchr(text, ':') && km_is_name(head)))
        return KM_REJECT(node, error, "%s has no generator '%s'%s", expansion.workload->name, head,
                         km_suggest(arena, head, generator_names(expansion)));
    if (strchr(text, '=') && !strchr(text, '/'))
        return KM_REJECT(node, error,
                         "there is no file '%s'; inside [ ], put a generator with commas in quotes",
                         path);
    const char *hint = km_suggest(arena, path, km_list_folder(arena, km_path_folder(arena, path)));
    return KM_REJECT(node, error, "there is no file '%s'%s", path,
                     strstr(hint, "did you mean") ? hint : "");
}

km_status km_expand_input(km_arena *arena, const km_workload *workload, const km_node *node,
                          km_planned_inputs *inputs, km_error *error)
{
    const struct expansion expansion = {arena, workload, inputs};
    const km_node *selection = selection_in(arena, km_collection_of(workload), node);
    if (selection)
        return add_members(expansion, km_collection_of(workload), selection, error);
    if (node->kind == KM_MAP_NODE)
        return expand_map(expansion, node, error);
    if (!*node->text)
        return KM_REJECT(node, error, "the input is empty");
    const char *path = km_node_path(arena, node);
    const km_generator *generator = km_generator_in(workload, node->text);
    const bool reads_files = km_strings_of(workload->suffixes).count;
    if (generator && !(reads_files && km_exists(path)))
        return expand_shorthand(expansion, generator, node, error);
    const size_t before = inputs->count;
    const km_strings paths =
        km_exists(path) ? (km_strings){&path, 1} : km_glob(arena, node->origin->folder, node->text);
    for (size_t i = 0; reads_files && i < paths.count; i++)
        add_path(expansion, paths.items[i]);
    return inputs->count > before
               ? KM_OK
               : explain_missing(expansion, node, reads_files ? path : "", error);
}
