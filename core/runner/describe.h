/* Describes a planned run for run.json. */
#pragma once

#include "model/record.h"
#include "plan/plan.h"

/* The record as it is before anything is measured. */
km_run_record km_describe_run(km_arena *arena, const km_plan *plan);
/* Takes over what an earlier run's record says of the rows that stay. It must outlive `record`. */
void km_inherit_record(km_arena *arena, km_run_record *record, const km_run_record *earlier);
/* The date and time as run.json has them. */
const char *km_timestamp(km_arena *arena);
