/* What a shell gives a program: its terminal, its flags, and its patterns. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool km_is_terminal(FILE *file);
/* 0 if it is not known. */
int km_terminal_columns(FILE *file);
/* The columns that a Unicode character takes. */
int km_character_columns(uint32_t code);

/* `*`, `?` and `[...]`, as in a shell, but `*` also matches a slash. */
bool km_os_matches(const char *pattern, const char *text, bool any_case);

typedef struct km_flag {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in the help; NULL if the flag takes none */
    const char *help;
} km_flag;

enum { KM_MOST_FLAGS = 16 };
typedef enum {
    KM_FLAG,
    KM_HELP_FLAG,
    KM_OPERAND,
    KM_UNKNOWN_FLAG,
    KM_FLAG_WITHOUT_VALUE,
    KM_END_OF_FLAGS
} km_word_kind;

typedef struct km_word {
    km_word_kind kind;
    int index;        /* of a flag in its table; at the end, of the first word after "--" */
    const char *text; /* a flag's value or "", an operand, or a faulty flag */
} km_word;

/* Reads the next of `words` by the GNU conventions. `flags` ends at one without a name. The word
 * before the first must exist. Only one list can be read in a process. */
km_word km_next_word(const km_flag *flags, int count, char **words);
