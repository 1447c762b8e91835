/* Matrices named on the command line. */
#include "cli/matrices.h"

#include "cli/terminal.h"
#include "plan/inputs.h"
#include "plan/names.h"
#include "runner/fetch.h"
#include "sources/sparse.h"
#include "workloads/workloads.h"

km_status km_find_matrices(km_arena *arena, km_strings words, km_planned_inputs *inputs,
                           km_error *error)
{
    km_strings notices = {0};
    const km_input_search search = {
        arena, km_workload_named(km_builtin_workloads(), km_spmv_workload.name), &notices};
    km_status status = KM_OK;
    for (size_t i = 0; i < words.count && status == KM_OK; i++)
        status = km_expand_input(
            search, km_scalar(arena, words.items[i], km_argument_place(arena, "")), inputs, error);
    KM_EACH(notice, notices)
        km_say("%s", *notice);
    km_distinguish_names(arena, *inputs);
    return status;
}

km_status km_load_matrix(const km_planned_input *input, km_matrix *matrix, km_error *error)
{
    km_error warning = {0};
    KM_TRY(km_fetch_input(input, km_terminal_observer(), error));
    km_progress_end();
    const km_status status = km_matrix_load(&(km_input){.size = sizeof(km_input),
                                                        .path = *input->path ? input->path : NULL,
                                                        .generator = input->generator,
                                                        .keys = input->keys},
                                            matrix, &warning, error);
    if (*warning.message)
        km_say("%s", warning.message);
    if (status == KM_OK && *matrix->note)
        km_say("%s: %s", input->at.input, matrix->note);
    km_name_stream(input, error);
    return *input->path ? status : km_at(input->at.input, status, error);
}
