/* kmeter plugin new */
#include "cli/plugin.h"

#include "base/file.h"
#include "base/program.h"
#include "conformance/starter.h"

km_status km_plugin_new(km_arguments *arguments, km_error *error)
{
    km_arena *arena = &arguments->arena;
    const char *api = km_flag_value(arguments, "api"), *edited = NULL;
    char *folder = km_copy(arena, arguments->operands.items[1]);
    for (size_t length = strlen(folder); length > 1 && folder[length - 1] == '/';)
        folder[--length] = '\0';
    if (km_flag_value(arguments, "kernel") || km_flag_value(arguments, "set") ||
        km_flag_value(arguments, "output"))
        return KM_FAIL(error, KM_ERROR, "'plugin new' takes only --api");
    KM_TRY(km_write_starter(arena, folder, api ? api : "c", &edited, error));
    const char *word = km_printable(arena, km_shell_word(arena, folder)),
               *name = km_path_name(folder);
    printf("Wrote %s/. Its kernel is the function `product` in %s. Next:\n\n"
           "  cmake -S %s -B %s/build && cmake --build %s/build\n"
           "  kmeter plugin check %s/build/%s.so\n"
           "  kmeter run stencil27:n=32 --set plugins=%s/build -k %s\n",
           word, edited, word, word, word, word, name, word, name);
    return KM_OK;
}
