/* kmeter manual: writes the man page from the table of commands. The build calls it. */
#include "cli/command.h"

#include "base/file.h"
#include "base/version.h"

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B KMETER_PLUGIN_PATH\nMore folders of plugins, between colons. The current folder is "
    "searched only if it is named.\n"
    ".TP\n.B KMETER_CACHE\nThe cache of downloads and parsed matrices; by default "
    "~/.cache/kmeter.\n"
    ".TP\n.B KMETER_COLLECTION_URL\nA mirror of the SuiteSparse Matrix Collection.\n"
    ".TP\n.B TMPDIR\nWhere prepared inputs are kept during a run.\n"
    ".SH EXIT STATUS\n0 if all is fine, 1 if a case failed or got slower, 2 if the request is "
    "wrong.\n"
    ".SH SECURITY\nA config can name plugins and set variables, so trust it as you would a "
    "script.\n"
    ".SH SEE ALSO\nThe manual is under share/doc/kmeter, beside the program's bin folder.\n";

static void write_line(FILE *file, const char *request, const char *text)
{
    (void)fprintf(file, "%s\\&", request);
    for (; *text; text++)
        (void)(*text == '\n'   ? fputs("\n\\&", file)
               : *text == '-'  ? fputs("\\-", file)
               : *text == '\'' ? fputs("\\(aq", file)
                               : fputc(*text, file));
    (void)fputc('\n', file);
}

static km_status write_page(FILE *file, const void *content, km_error *error)
{
    km_arena *arena = (km_arena *)content;
    (void)error;
    (void)fprintf(file,
                  ".TH KMETER 1 \"\" \"kmeter %s\"\n.SH NAME\nkmeter \\- measure compute kernels, "
                  "check every result, and say what changed\n.SH SYNOPSIS\n.B kmeter\n.I "
                  "COMMAND\n.RI [ ARGUMENT ...]\n.SH COMMANDS\n",
                  km_version);
    KM_EACH_LISTED(listed, km_commands) {
        const km_command *command = *listed;
        if (!command->summary)
            continue;
        write_line(file, ".SS ",
                   km_format(arena, "kmeter %s %s", command->name, command->operands));
        write_line(file, "", command->details);
        for (const km_flag *flag = command->flags; flag->name; flag++) {
            write_line(file, ".TP\n.B ", km_flag_usage(arena, flag));
            write_line(file, "", flag->help);
        }
    }
    (void)fputs(closing, file);
    return KM_OK;
}

static km_status manual(km_arguments *arguments, int *exit_status, km_error *error)
{
    *exit_status = KM_EXIT_FINE;
    return km_file_replace(arguments->operands.items[0], write_page, &arguments->arena, error);
}

const km_command km_manual_command = {.name = "manual",
                                      .operands = "FILE",
                                      .least = 1,
                                      .most = 1,
                                      .details = "Writes the man page.",
                                      .run = manual};
