/* Chooses a kernel's body: by its instruction set, or in a trial. */
#include "kernels.h"

const km_option km_isa_option = KM_CHOICE_OPTION("isa", "best", km_isa_names, "the instruction set",
                                                 "portable", "avx2", "avx512");

bool km_takes_any_isa(const km_cpu_task *task)
{
    const km_setting *setting = km_setting_named(task->request->settings, "isa");
    return setting && strcmp(setting->text, "best") == 0;
}

km_isa km_isa_of(const km_cpu_task *task, km_isa best)
{
    return km_takes_any_isa(task) ? best : (km_isa)km_option_of(task->request, "isa");
}

km_status km_choose_body(km_cpu_task *task, km_body *const *by_isa, km_setup *setup,
                         km_error *error)
{
    const km_isa isa = km_isa_of(task, km_best_isa());
    if (isa > km_best_isa())
        return KM_FAIL(error, KM_UNAVAILABLE, "this CPU has no %s", km_isa_names[isa]);
    if (km_setting_named(task->request->settings, "isa"))
        km_set_detail(setup, "isa=%s", km_isa_names[isa]);
    task->body = by_isa[isa];
    return KM_OK;
}

km_status km_take_fastest_way(km_cpu_task *task, const km_ways *ways, km_setup *setup,
                              km_error *error)
{
    const char *replay = task->request->replay;
    int fastest = 0;
    while (fastest < ways->count && !(replay && strcmp(replay, ways->details[fastest]) == 0))
        fastest++;
    if (fastest == ways->count)
        KM_TRY(km_cpu_find_fastest_body(task, ways->bodies, ways->count, &fastest, setup, error));
    task->body = ways->bodies[fastest];
    setup->tuned = 1;
    km_set_detail(setup, "%s", ways->details[fastest]);
    return KM_OK;
}
