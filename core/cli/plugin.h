/* The two halves of kmeter plugin. */
#pragma once

#include "cli/command.h"

km_status km_plugin_new(km_arguments *arguments, km_error *error);
km_status km_plugin_check(km_arguments *arguments, int *exit_status, km_error *error);
