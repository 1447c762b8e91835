/* What this build of kmeter is. The build system writes the definitions. */
#pragma once

extern const char km_version[], km_commit[], km_compiler[];
/* Where an installed kmeter keeps its plugins, seen from the program's folder. */
extern const char km_installed_plugins[];
