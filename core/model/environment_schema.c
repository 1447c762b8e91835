/* How the records of a software stack are written. */
#include "model/environment_schema.h"

static const km_schema meter_schema = KM_SCHEMA(km_meter_record, KM_FIELD(km_meter_record, status),
                                                KM_FIELD(km_meter_record, reason, KM_UNLESS_EMPTY),
                                                KM_FIELD(km_meter_record, source, KM_UNLESS_EMPTY));

const km_schema km_device_schema =
    KM_SCHEMA(km_device_record, KM_FIELD(km_device_record, kind), KM_FIELD(km_device_record, name),
              KM_FIELD(km_device_record, id), KM_FIELD(km_device_record, facts),
              KM_FIELD(km_device_record, cache_bytes),
              KM_FIELD_AS(km_device_record, meters, KM_OTHERS_FIELD, .schema = &meter_schema));

const km_schema km_plugin_record_schema = KM_SCHEMA(
    km_plugin_record, KM_FIELD(km_plugin_record, path), KM_FIELD(km_plugin_record, status),
    KM_FIELD(km_plugin_record, reason, KM_UNLESS_EMPTY), KM_FIELD(km_plugin_record, abi),
    KM_FIELD(km_plugin_record, compiler), KM_FIELD(km_plugin_record, flags),
    KM_FIELD(km_plugin_record, variables), KM_FIELD(km_plugin_record, workloads),
    KM_FIELD(km_plugin_record, facts),
    KM_FIELD_AS(km_plugin_record, devices, KM_LIST_FIELD, .schema = &km_device_schema),
    KM_FIELD(km_plugin_record, libraries, KM_UNLESS_EMPTY));

const km_schema km_environment_schema =
    KM_SCHEMA(km_environment_record, KM_FIELD(km_environment_record, name),
              KM_FIELD(km_environment_record, variables),
              KM_FIELD_AS(km_environment_record, plugins, KM_NAMED_FIELD,
                          .schema = &km_plugin_record_schema));
