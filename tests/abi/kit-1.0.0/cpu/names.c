/* Uses every function, variable, member, constant and macro of these headers of 1.0.0. */
#include "cpu/task.h"
#include "cpu/team.h"
#include "formats/bsr.h"
#include "formats/classic.h"
#include "formats/column_blocks.h"
#include "formats/csr.h"
#include "formats/profile.h"
#include "support.h"
#include "tuner.h"

#if !defined(KM_LESSER) || !defined(KM_GREATER) || !defined(KM_WORDS) || !defined(KM_OPTIONS) ||   \
    !defined(KM_INTEGER_OPTION) || !defined(KM_CHOICE_OPTION) || !defined(KM_DEFINE_PLUGIN) ||     \
    !defined(KM_NEW_STATE) || !defined(KM_TAKE_SIZED) || !defined(KM_TAKE) ||                      \
    !defined(KM_TUNER_FUNCTIONS) || !defined(KM_CPU_KERNEL) || !defined(KM_CPU_SPMV) ||            \
    !defined(KM_OPENMP_VARIABLES)
#error "a macro is gone"
#endif

#define AT(type, member) offsetof(km_##type, member)
#define AT2(type, a, b) AT(type, a), AT(type, b)
#define AT4(type, a, b, c, d) AT2(type, a, b), AT2(type, c, d)

const void *const frozen_symbols[] = {km_divide_up,
                                      km_round_up,
                                      km_option_of,
                                      km_choice_number,
                                      km_add_fact,
                                      km_add_size_fact,
                                      km_set_detail,
                                      km_pool_take,
                                      km_pool_status,
                                      km_pool_free,
                                      km_propose,
                                      km_tuner_setup,
                                      km_tuner_run,
                                      km_tuner_verify,
                                      km_tuner_teardown,
                                      km_tuner_write,
                                      km_tuner_evict,
                                      km_share,
                                      km_cpu_copy,
                                      km_cpu_copy_csr,
                                      km_cpu_zero_output,
                                      km_cpu_task_setup,
                                      km_cpu_task_run,
                                      km_cpu_task_verify,
                                      km_cpu_task_teardown,
                                      km_cpu_task_write,
                                      km_cpu_task_evict,
                                      km_cpu_describe,
                                      km_cpu_open,
                                      km_best_isa,
                                      km_private_cache_bytes,
                                      km_team_pin,
                                      km_team_evict,
                                      km_bsr_build,
                                      km_coo_build,
                                      km_sell_build,
                                      km_ell_build,
                                      km_hyb_build,
                                      km_dia_build,
                                      km_column_blocks_build,
                                      km_row_length,
                                      km_place_value,
                                      km_check_padding,
                                      km_check_offsets,
                                      km_narrow_offsets,
                                      km_merge_path,
                                      km_radix_sort,
                                      km_sort_by_length,
                                      km_order_rows,
                                      km_profile_of,
                                      &km_services,
                                      &km_both_precisions,
                                      &km_threads_option,
                                      &km_isa_names,
                                      &km_max_padding_option,
                                      &km_window_option};

const size_t frozen_members[] = {
    AT2(pool, blocks, bytes),
    AT(pool, refused_bytes),
    AT2(candidates, texts, count),
    AT2(tuner, kernels, propose),
    AT2(carry, row, sum),
    AT4(cpu_task, request, value_bytes, threads, input),
    AT4(cpu_task, output, pool, format, body),
    AT4(cpu_task, carries, carries_used, call, close),
    AT(cpu_kernel, build),
    AT2(cpu_csr_arrays, offsets, columns),
    AT(cpu_csr_arrays, values),
    AT4(bsr, block, block_rows, block_cols, count),
    AT2(bsr, offsets, columns),
    AT(bsr, values),
    AT4(coo, count, rows, columns, values),
    AT4(sell, height, slices, slots, offsets),
    AT2(sell, order, columns),
    AT(sell, values),
    AT4(dia, count, stride, offsets, values),
    AT4(column_block, first_row, slots, first_chunk, first_spread),
    AT4(spread_row, slot, first_extra, extras, unused),
    AT4(column_blocks, count, chunks, spread_count, most_slots),
    AT4(column_blocks, blocks, spreads, bases, indices),
    AT2(column_blocks, high, values),
    AT2(column_shape, workers, slots),
    AT(column_shape, spread),
    AT2(path_point, row, entry),
    AT4(profile, row_mean, row_max, padding, scatter),
    AT2(profile, diagonal, repeated),
    AT(profile, span),
};

const int frozen_constants[] = {KM_MOST_CANDIDATES, KM_CANDIDATE_BYTES, KM_PORTABLE, KM_AVX2,
                                KM_AVX512,          KM_LARGEST_BLOCK,   KM_CHUNK,    KM_NO_SLOT,
                                KM_PARALLEL_ENTRIES};
