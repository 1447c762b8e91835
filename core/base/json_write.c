/* Writes records and trees as JSON. */
#include "base/json.h"

#include "base/number.h"
#include "base/text.h"

#include <jansson.h>
#include <math.h>

struct writer {
    km_arena scratch;
    km_json_style style;
};

static const char *clean(struct writer *writer, const char *text)
{
    text = km_or_empty(text);
    return km_valid_utf8(&writer->scratch, writer->style.filter
                                               ? writer->style.filter(&writer->scratch, text)
                                               : text);
}

static json_t *from_text(struct writer *writer, const char *text)
{
    return json_string(clean(writer, text));
}

/* Each byte travels as the character with its number. */
static json_t *from_path(struct writer *writer, const char *path)
{
    path = km_or_empty(path);
    char *encoded = KM_NEW(&writer->scratch, char, 2 * strlen(path) + 1), *end = encoded;
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at >= 0x80)
            *end++ = (char)(0xc0 | *at >> 6);
        *end++ = (char)(*at & (*at >= 0x80 ? 0xbf : 0xff));
    }
    return json_string(encoded);
}

static json_t *from_number(double number)
{
    if (number == rint(number) && fabs(number) <= 0x1p53)
        return json_integer((json_int_t)number);
    return isfinite(number) ? json_real(number) : NULL;
}

static json_t *from_strings(struct writer *writer, km_strings strings)
{
    json_t *array = json_array();
    KM_EACH(text, strings)
        json_array_append_new(array, from_text(writer, *text));
    return array;
}

static json_t *from_dictionary(struct writer *writer, km_dictionary dictionary)
{
    json_t *object = json_object();
    KM_EACH(entry, dictionary)
        json_object_set_new(object, clean(writer, entry->name), from_text(writer, entry->value));
    return object;
}

static json_t *from_tree(struct writer *writer, const km_node *node)
{
    if (node->kind == KM_NULL_NODE)
        return json_null();
    if (node->kind == KM_SCALAR_NODE)
        return node->literal ? json_loads(node->text, JSON_DECODE_ANY, NULL)
                             : from_text(writer, node->text);
    json_t *json = node->kind == KM_MAP_NODE ? json_object() : json_array();
    for (size_t i = 0; i < node->items.count; i++)
        if (node->kind == KM_MAP_NODE)
            json_object_set_new(json, clean(writer, node->keys.items[i]->text),
                                from_tree(writer, node->items.items[i]));
        else
            json_array_append_new(json, from_tree(writer, node->items.items[i]));
    return json;
}

static json_t *from_struct(struct writer *writer, const km_schema *schema, const void *record);

static json_t *from_list(struct writer *writer, const km_field *field, const void *record)
{
    const km_any_list list = KM_MEMBER(km_any_list, record, field);
    json_t *json = field->type == KM_LIST_FIELD ? json_array() : json_object();
    for (size_t i = 0; i < list.count; i++) {
        const void *item = list.items + i * field->schema->size;
        if (field->type == KM_LIST_FIELD)
            json_array_append_new(json, from_struct(writer, field->schema, item));
        else
            json_object_set_new(json, clean(writer, *(const char *const *)item),
                                from_struct(writer, field->schema, item));
    }
    return json;
}

static json_t *from_pointers(struct writer *writer, const km_field *field, const void *record)
{
    json_t *array = json_array();
    KM_EACH_LISTED(item, KM_MEMBER(const void *const *, record, field))
        json_array_append_new(array, from_struct(writer, field->schema, *item));
    return array;
}

static json_t *from_text_field(struct writer *writer, const km_field *field, const char *text)
{
    if (field->presence == KM_NULLABLE && !text)
        return NULL;
    return field->presence == KM_NULL_IF_EMPTY && !*km_or_empty(text) ? json_null()
                                                                      : from_text(writer, text);
}

/* NULL leaves the member out. */
static json_t *from_field(struct writer *writer, const km_field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->type) {
    case KM_TEXT_FIELD:
        return from_text_field(writer, field, *(const char *const *)member);
    case KM_PATH_FIELD:
        return from_path(writer, *(const char *const *)member);
    case KM_NUMBER_FIELD:
        return from_number(*(const double *)member);
    case KM_LIMIT_FIELD:
        return from_number(fmax(fmin(*(const double *)member, 1e300), -1e300));
    case KM_COUNT_FIELD:
        return from_number(*(const uint32_t *)member);
    case KM_BOOL_FIELD:
        return json_boolean(*(const bool *)member);
    case KM_ENUM_FIELD:
        return json_string(
            field->names[KM_MIN(*(const uint32_t *)member, km_strings_of(field->names).count - 1)]);
    case KM_STRINGS_FIELD:
        return from_strings(writer, *(const km_strings *)member);
    case KM_WORDS_FIELD:
        return from_strings(writer, km_strings_of(*(const char *const *const *)member));
    case KM_DICTIONARY_FIELD:
        return from_dictionary(writer, *(const km_dictionary *)member);
    case KM_TREE_FIELD:
        member = *(const void *const *)member;
        return member ? from_tree(writer, member) : NULL;
    case KM_POINTER_FIELD:
        member = *(const void *const *)member;
        return member ? from_struct(writer, field->schema, member) : NULL;
    case KM_STRUCT_FIELD:
    case KM_INLINE_FIELD:
        return from_struct(writer, field->schema, member);
    case KM_POINTERS_FIELD:
        return from_pointers(writer, field, record);
    default:
        return from_list(writer, field, record);
    }
}

static json_t *from_struct(struct writer *writer, const km_schema *schema, const void *record)
{
    json_t *object = json_object();
    for (const km_field *field = schema->fields; field->name; field++) {
        json_t *value = from_field(writer, field, record);
        const bool empty =
            !json_string_length(value) && !json_array_size(value) && !json_object_size(value);
        if (field->type == KM_INLINE_FIELD || field->type == KM_OTHERS_FIELD)
            json_object_update(object, value);
        else if (value && !(empty && field->presence == KM_UNLESS_EMPTY))
            json_object_set(object, field->name, value);
        json_decref(value);
    }
    return object;
}

/* Frees the writer and the JSON. */
static const char *finish(km_arena *arena, struct writer *writer, json_t *json, size_t flags)
{
    const km_json_style style = writer->style;
    char *text =
        km_or_die(json_dumps(json, flags | JSON_ENCODE_ANY | JSON_INDENT(style.indented ? 2 : 0) |
                                       JSON_REAL_PRECISION(style.digits)));
    const char *copy = km_format(arena, "%s%s", text, style.indented ? "\n" : "");
    free(text);
    json_decref(json);
    km_arena_free(&writer->scratch);
    return copy;
}

const char *km_to_json(km_arena *arena, const km_schema *schema, const void *record,
                       km_json_style style)
{
    struct writer writer = {.style = style};
    return finish(arena, &writer, from_struct(&writer, schema, record), 0);
}

const char *km_tree_to_json(km_arena *arena, const km_node *tree, km_json_style style)
{
    struct writer writer = {.style = style};
    return finish(arena, &writer, from_tree(&writer, tree), 0);
}

const char *km_canonical_json(km_arena *arena, const km_node *tree)
{
    struct writer writer = {0};
    return finish(arena, &writer, tree ? from_tree(&writer, tree) : json_null(),
                  JSON_COMPACT | JSON_SORT_KEYS);
}

void km_json_write_text(FILE *file, const char *text)
{
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain]) {
        struct writer writer = {0};
        km_arena arena = {0};
        (void)fputs_unlocked(finish(&arena, &writer, from_text(&writer, text), 0), file);
        km_arena_free(&arena);
        return;
    }
    (void)putc_unlocked('"', file);
    (void)fwrite_unlocked(text, 1, plain, file);
    (void)putc_unlocked('"', file);
}
