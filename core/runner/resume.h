/* Starts a campaign's folder: afresh, where an earlier run stopped, or from another run's rows. */
#pragma once

#include "runner/campaign.h"

/* Also takes what is already measured out of the plan. */
km_status km_campaign_open_folder(km_campaign *campaign, const char *folder, km_error *error);

/* Fails, with a notice for each difference, unless `earlier` had the same hardware and software.
 * Another machine of the same kind will do. */
km_status km_check_same_setting(km_campaign *campaign, const km_run *earlier, km_error *error);
/* Whether the manner's globs, if it has any, name the kernel. */
bool km_is_to_be_measured(const km_manner *manner, const char *plugin, const char *kernel);
