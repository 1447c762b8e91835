/* How the records of a software stack are written, in run.json and on the workers' pipe. */
#pragma once

#include "base/schema.h"
#include "model/environment.h"

extern const km_schema km_device_schema, km_plugin_record_schema, km_environment_schema;
