/* The flags that say how `kmeter run` stands to other runs. */
#pragma once

#include "cli/command.h"
#include "runner/campaign.h"

km_status km_read_manner(km_arguments *arguments, km_manner *manner, km_error *error);
/* The config of the arguments, or else the one that the folder to go on from has recorded. */
km_status km_config_for(km_arguments *arguments, km_manner *manner, const km_node **root,
                        km_error *error);
/* Fails unless the plan is one case, and gives this process that case's variables. */
km_status km_enter_only_case(const km_campaign *campaign, km_error *error);
/* This command again, so that it goes on in `folder`. */
const char *km_resume_command(km_arguments *arguments, const char *folder);
