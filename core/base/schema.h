/* Tables that describe a struct's members, by which it is written to JSON and read back. */
#pragma once

#include "base/dictionary.h"
#include "base/error.h"
#include "base/node.h"

/* A member that is absent reads as "", NaN, 0, false, NULL or empty. */
typedef enum {
    KM_TEXT_FIELD,       /* const char *; bytes that are not UTF-8 are written as \xNN */
    KM_PATH_FIELD,       /* const char *; every byte comes back */
    KM_NUMBER_FIELD,     /* double; left out unless it is finite */
    KM_LIMIT_FIELD,      /* double; infinity is written as a huge number */
    KM_COUNT_FIELD,      /* uint32_t */
    KM_BOOL_FIELD,       /* bool */
    KM_ENUM_FIELD,       /* a 32-bit index into `names`; an unknown name reads as 1 */
    KM_STRINGS_FIELD,    /* km_strings */
    KM_WORDS_FIELD,      /* strings in a list that ends in NULL */
    KM_DICTIONARY_FIELD, /* km_dictionary */
    KM_TREE_FIELD,       /* const km_node * */
    /* The rest hold structs of the field's `schema`. */
    KM_STRUCT_FIELD,   /* one */
    KM_INLINE_FIELD,   /* one, whose members are written as the owner's */
    KM_POINTER_FIELD,  /* a pointer to one, or NULL */
    KM_LIST_FIELD,     /* a KM_LIST */
    KM_POINTERS_FIELD, /* pointers in a list that ends in NULL */
    KM_NAMED_FIELD,    /* a KM_LIST, written as an object by each item's first member, a text */
    KM_OTHERS_FIELD    /* the same, but written among the owner's members */
} km_field_type;

typedef enum {
    KM_ALWAYS,
    KM_UNLESS_EMPTY,  /* an empty text, list or object is left out */
    KM_NULL_IF_EMPTY, /* an empty text is written as null */
    KM_NULLABLE       /* a text that is NULL is left out, and reads back as NULL */
} km_presence;

typedef struct km_field {
    const char *name;
    size_t offset;
    km_field_type type;
    km_presence presence;
    const struct km_schema *schema;
    const char *const *names; /* ends in NULL */
} km_field;

typedef struct km_schema {
    size_t size;
    bool starts_with_size;  /* as the structs of the plugin interface do */
    const km_field *fields; /* ends at one without a name */
} km_schema;

#define KM_SCHEMA(type, ...)                                                                       \
    {                                                                                              \
        sizeof(type), false, (const km_field[])                                                    \
        {                                                                                          \
            __VA_ARGS__,                                                                           \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

// clang-format off
/* A member whose C type says how it is written. A presence may follow. */
#define KM_FIELD(owner, member, ...) {#member, offsetof(owner, member),                            \
    _Generic(((owner *)0)->member,                                                                 \
             const char *: KM_TEXT_FIELD, double: KM_NUMBER_FIELD, uint32_t: KM_COUNT_FIELD,       \
             bool: KM_BOOL_FIELD, km_status: KM_ENUM_FIELD, km_strings: KM_STRINGS_FIELD,          \
             const char *const *: KM_WORDS_FIELD, km_dictionary: KM_DICTIONARY_FIELD,              \
             const km_node *: KM_TREE_FIELD),                                                      \
    .names = km_status_names, .presence = __VA_ARGS__ + 0}
/* Any other member. Its `.schema`, `.names` or `.presence` may follow. */
#define KM_FIELD_AS(owner, member, ...) {#member, offsetof(owner, member), __VA_ARGS__}
// clang-format on

/* The member that a field describes, as that type. */
#define KM_MEMBER(type, object, field) (*(type *)((char *)(object) + (field)->offset))

/* What every KM_LIST looks like. */
typedef KM_LIST(char) km_any_list;
