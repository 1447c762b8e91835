/* Values for the options of kernels and the keys of generators. */
#include "loader/options.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

const km_option *km_option_named(km_options options, const char *name)
{
    KM_EACH_LISTED(option, options)
        if (km_equal((*option)->name, name))
            return *option;
    return NULL;
}

km_strings km_option_names(km_arena *arena, km_options options)
{
    km_strings names = {0};
    KM_EACH_LISTED(option, options)
        KM_APPEND(arena, names, (*option)->name);
    return names;
}

bool km_option_is_axis(const km_option *option)
{
    return option->type == KM_CHOICE && option->fallback && km_equal(option->fallback, "*");
}

const char *km_option_range(km_arena *arena, const km_option *option)
{
    if (option->type == KM_CHOICE)
        return km_join(arena, km_strings_of(option->choices), ", ");
    if (option->type != KM_INTEGER && option->type != KM_REAL)
        return "text";
    return km_format(arena, "%s to %s", km_exact_text(arena, option->least),
                     km_exact_text(arena, option->most));
}

static km_status parse_choice(km_arena *arena, const km_option *option, km_setting *setting,
                              km_error *error)
{
    const km_strings choices = km_strings_of(option->choices);
    bool is_on = false;
    if (!km_contains(choices, setting->text) && km_contains(choices, "true") &&
        km_contains(choices, "false") && km_parse_switch(setting->text, &is_on))
        setting->text = is_on ? "true" : "false";
    KM_EACH(choice, choices)
        if (km_equal(*choice, setting->text)) {
            setting->number = (double)(choice - choices.items);
            return KM_OK;
        }
    return KM_FAIL(error, KM_ERROR, "'%s' cannot be '%s'%s", option->name, setting->text,
                   km_suggest(arena, setting->text, choices));
}

static km_status parse_numeric(km_arena *arena, const km_option *option, km_setting *setting,
                               km_error *error)
{
    const bool whole = option->type == KM_INTEGER;
    if (!km_parse_number(setting->text, &setting->number) || setting->number < option->least ||
        setting->number > option->most || (whole && setting->number != rint(setting->number)))
        return KM_FAIL(error, KM_ERROR, "'%s' is a %snumber from %s, not '%s'", option->name,
                       whole ? "whole " : "", km_option_range(arena, option), setting->text);
    setting->text = km_exact_text(arena, setting->number);
    return KM_OK;
}

km_status km_option_parse(km_arena *arena, const km_option *option, const char *text,
                          const km_setting **setting, km_error *error)
{
    km_setting *parsed = KM_NEW(arena, km_setting, 1);
    *parsed =
        (km_setting){.size = sizeof *parsed, .name = option->name, .text = km_copy(arena, text)};
    *setting = parsed;
    if (option->type == KM_CHOICE)
        return parse_choice(arena, option, parsed, error);
    return option->type == KM_INTEGER || option->type == KM_REAL
               ? parse_numeric(arena, option, parsed, error)
               : KM_OK;
}

km_dictionary km_settings_to_texts(km_arena *arena, km_settings settings)
{
    km_dictionary texts = {0};
    KM_EACH_LISTED(setting, settings)
        km_dictionary_set(arena, &texts, (*setting)->name, (*setting)->text);
    return texts;
}

km_status km_settings_from_texts(km_arena *arena, km_options options, km_dictionary texts,
                                 km_settings *settings, km_error *error)
{
    KM_LIST(const km_setting *) list = {0};
    KM_EACH_LISTED(option, options)
        KM_TRY(km_option_parse(arena, *option, km_dictionary_get(texts, (*option)->name),
                               KM_PUSH(arena, list), error));
    *settings = list.items ? list.items : KM_NEW(arena, const km_setting *, 1);
    return KM_OK;
}
