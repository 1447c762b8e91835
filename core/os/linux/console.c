/* Terminals, patterns and flags on Linux. */
#include "os/console.h"

#include <fnmatch.h>
#include <getopt.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { FIRST_LONG_FLAG = 256 };

bool km_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

int km_terminal_columns(FILE *file)
{
    struct winsize size = {0};
    (void)ioctl(fileno(file), TIOCGWINSZ, &size);
    return size.ws_col;
}

/* The program stays in the C locale, where the library knows no widths. */
int km_character_columns(uint32_t code)
{
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t before = uselocale(utf8);
    const int columns = wcwidth((wchar_t)code);
    (void)uselocale(before);
    return columns < 0 ? 1 : columns;
}

bool km_os_matches(const char *pattern, const char *text, bool any_case)
{
    return fnmatch(pattern, text, any_case ? FNM_CASEFOLD : 0) == 0;
}

static int call_getopt(const km_flag *flags, int count, char **words)
{
    struct option options[KM_MOST_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * KM_MOST_FLAGS + 4] = "-:h", *end = letters + 3;
    for (int i = 0; flags[i].name; i++) {
        options[i + 1] =
            (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL,
                            FIRST_LONG_FLAG + i};
        if (flags[i].letter)
            end += sprintf(end, "%c%s", flags[i].letter, flags[i].value ? ":" : "");
    }
    return getopt_long(count + 1, words - 1, letters, options, NULL);
}

km_word km_next_word(const km_flag *flags, int count, char **words)
{
    static char unknown[] = "-?";
    const int found = call_getopt(flags, count, words);
    for (int i = 0; flags[i].name; i++)
        if (found == FIRST_LONG_FLAG + i || found == flags[i].letter)
            return (km_word){KM_FLAG, i, optarg ? optarg : ""};
    switch (found) {
    case 1:
        return (km_word){KM_OPERAND, 0, optarg};
    case 'h':
        return (km_word){KM_HELP_FLAG, 0, ""};
    case ':':
        return (km_word){KM_FLAG_WITHOUT_VALUE, 0, words[optind - 2]};
    case '?':
        unknown[1] = (char)optopt;
        return (km_word){KM_UNKNOWN_FLAG, 0,
                         optopt && optopt < FIRST_LONG_FLAG ? unknown : words[optind - 2]};
    default:
        return (km_word){KM_END_OF_FLAGS, optind - 1, ""};
    }
}
