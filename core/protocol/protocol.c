/* The members of each request and reply. */
#include "protocol/protocol.h"

#include "base/json.h"
#include "loader/descriptor.h"
#include "model/environment_schema.h"

#define LIST(owner, member, items) KM_FIELD_AS(owner, member, KM_LIST_FIELD, .schema = &(items))
#define PART(owner, member, part) KM_FIELD_AS(owner, member, KM_POINTER_FIELD, .schema = &(part))

static const char *const job_names[] = {"load",  "inventory", "prepare", "setup",  "measure",
                                        "start", "begin",     "slice",   "finish", NULL};

static const km_schema array_schema =
    KM_SCHEMA(km_stored_array, KM_FIELD(km_stored_array, name), KM_FIELD(km_stored_array, offset),
              KM_FIELD(km_stored_array, bytes));

static const km_schema prepare_schema =
    KM_SCHEMA(km_prepare_request, KM_FIELD_AS(km_prepare_request, path, KM_PATH_FIELD),
              KM_FIELD(km_prepare_request, generator), KM_FIELD(km_prepare_request, keys),
              KM_FIELD(km_prepare_request, parameters), KM_FIELD(km_prepare_request, values),
              KM_FIELD(km_prepare_request, precisions), KM_FIELD(km_prepare_request, reorder));

static const km_schema argument_schema =
    KM_SCHEMA(km_argument, KM_FIELD_AS(km_argument, text, KM_PATH_FIELD));

static const km_schema program_schema = KM_SCHEMA(
    km_program_request, LIST(km_program_request, arguments, argument_schema),
    KM_FIELD_AS(km_program_request, folder, KM_PATH_FIELD), KM_FIELD(km_program_request, time),
    KM_FIELD(km_program_request, expected), KM_FIELD(km_program_request, unit_s));

static const km_schema setup_schema =
    KM_SCHEMA(km_setup_request, LIST(km_setup_request, arrays, array_schema),
              KM_FIELD(km_setup_request, kernel), KM_FIELD(km_setup_request, options),
              KM_FIELD(km_setup_request, device_index), KM_FIELD(km_setup_request, device_id),
              KM_FIELD(km_setup_request, precision), KM_FIELD(km_setup_request, cache),
              KM_FIELD(km_setup_request, dispatch), KM_FIELD(km_setup_request, replay, KM_NULLABLE),
              PART(km_setup_request, program, program_schema));

static const km_schema measure_schema =
    KM_SCHEMA(km_measure_request, KM_FIELD(km_measure_request, min_time_s),
              KM_FIELD(km_measure_request, max_time_s), KM_FIELD(km_measure_request, timeout_s),
              KM_FIELD(km_measure_request, cold), KM_FIELD(km_measure_request, thorough),
              KM_FIELD(km_measure_request, meters), KM_FIELD(km_measure_request, outputs),
              KM_FIELD(km_measure_request, siblings));

static const km_schema request_schema = KM_SCHEMA(
    km_request, KM_FIELD_AS(km_request, job, KM_ENUM_FIELD, .names = job_names),
    KM_FIELD_AS(km_request, plugin, KM_PATH_FIELD), KM_FIELD(km_request, workload),
    KM_FIELD_AS(km_request, provider, KM_PATH_FIELD), PART(km_request, prepare, prepare_schema),
    PART(km_request, setup, setup_schema), PART(km_request, measure, measure_schema),
    KM_FIELD(km_request, iterations), KM_FIELD(km_request, all_meters));

static const km_schema reading_schema =
    KM_SCHEMA(km_reading, KM_FIELD(km_reading, column), KM_FIELD(km_reading, value));

static const km_schema warning_schema =
    KM_SCHEMA(km_warning, KM_FIELD(km_warning, flag), KM_FIELD(km_warning, sentence));

static const km_schema prepared_schema = KM_SCHEMA(
    km_prepared_input, LIST(km_prepared_input, arrays, array_schema),
    KM_FIELD(km_prepared_input, bytes), KM_FIELD(km_prepared_input, identity),
    LIST(km_prepared_input, columns, reading_schema),
    LIST(km_prepared_input, warnings, warning_schema), KM_FIELD(km_prepared_input, out_of_space));

static const km_schema setup_result_schema =
    KM_SCHEMA(km_setup_result, KM_FIELD(km_setup_result, setup_ms),
              KM_FIELD(km_setup_result, memory_bytes), KM_FIELD(km_setup_result, upload_ms),
              KM_FIELD(km_setup_result, tune_ms), KM_FIELD(km_setup_result, detail),
              KM_FIELD(km_setup_result, tuned), KM_FIELD(km_setup_result, flops),
              KM_FIELD(km_setup_result, bytes), KM_FIELD(km_setup_result, passes),
              KM_FIELD(km_setup_result, vector_bytes), KM_FIELD(km_setup_result, flag));

static const km_schema sample_schema =
    KM_SCHEMA(km_sample, KM_FIELD(km_sample, iterations), KM_FIELD(km_sample, time_us),
              KM_FIELD(km_sample, wall_us));

static const km_schema round_schema =
    KM_SCHEMA(km_round_result, LIST(km_round_result, samples, sample_schema),
              KM_FIELD(km_round_result, control_us), KM_FIELD(km_round_result, error_ratio),
              KM_FIELD(km_round_result, flags), LIST(km_round_result, readings, reading_schema),
              KM_FIELD(km_round_result, notices));

static const km_schema reply_schema = KM_SCHEMA(
    km_reply, KM_FIELD(km_reply, status), KM_FIELD(km_reply, reason), KM_FIELD(km_reply, libraries),
    KM_FIELD(km_reply, as_loaded), KM_FIELD(km_reply, soiled), KM_FIELD(km_reply, busy_s),
    PART(km_reply, descriptor, km_plugin_schema), KM_FIELD(km_reply, abi),
    PART(km_reply, inventory, km_plugin_record_schema), PART(km_reply, prepared, prepared_schema),
    PART(km_reply, setup, setup_result_schema), PART(km_reply, round, round_schema),
    KM_FIELD(km_reply, iterations), PART(km_reply, sample, sample_schema));

const char *km_request_to_json(km_arena *arena, const km_request *request)
{
    return km_to_json(arena, &request_schema, request, (km_json_style){0});
}

const char *km_reply_to_json(km_arena *arena, const km_reply *reply)
{
    return km_to_json(arena, &reply_schema, reply, (km_json_style){0});
}

bool km_request_from_json(km_arena *arena, const char *line, km_request *request)
{
    return km_from_json(arena, &request_schema, "", line, request, &KM_NO_ERROR) == KM_OK;
}

bool km_reply_from_json(km_arena *arena, const char *line, km_reply *reply)
{
    return km_from_json(arena, &reply_schema, "", line, reply, &KM_NO_ERROR) == KM_OK;
}
