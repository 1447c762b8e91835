/* run.json. */
#pragma once

#include "base/schema.h"
#include "model/record.h"

extern const km_schema km_run_record_schema;

/* Fails if the folder has none, or one of a newer format. */
km_status km_record_read(km_arena *arena, const char *folder, km_run_record *record,
                         km_error *error);
/* Replaces it in a folder that exists. */
km_status km_record_write(const km_run_record *record, const char *folder, km_error *error);
