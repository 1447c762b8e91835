/* Reads the small text files of /proc and /sys. */
#include "os/linux/proc.h"

#include <stdio.h>
#include <string.h>

const char *km_proc_field(const char *path, const char *key, char text[KM_PROC_TEXT_BYTES])
{
    FILE *file = fopen(path, "re");
    char *value = NULL;
    while (file && !value && fgets(text, KM_PROC_TEXT_BYTES, file))
        if (strncmp(text, key, strlen(key)) == 0)
            value = text + strlen(key);
    if (file)
        (void)fclose(file);
    if (!value)
        return "";
    value += strspn(value, ": \t\"");
    size_t length = strcspn(value, "\"\n");
    while (length && value[length - 1] == ' ')
        length--;
    value[length] = '\0';
    return value;
}
