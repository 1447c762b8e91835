/* Any bytes are refused with a place, or give a config. */
#include "fuzz.h"

#include "base/text.h"
#include "config/config.h"
#include "config/yaml.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const km_origin origin = {"c.yaml", ".", true};
    km_arena arena = {0};
    km_error error = {0};
    km_config config;
    const km_node *root = NULL;
    if ((km_yaml_parse(&arena, &origin, (const char *)data, size, &root, &error) != KM_OK ||
         km_config_build(&arena, root, (km_strings){0}, &config, &error) != KM_OK) &&
        !km_starts_with(error.message, "c.yaml:"))
        abort();
    km_arena_free(&arena);
    return 0;
}
