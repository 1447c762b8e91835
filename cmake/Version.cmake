# Writes OUTPUT, the definitions of core/base/version.h. Runs at each build, since commits move.
set(commit "")
if(EXISTS "${SOURCE_DIR}/.git")
    execute_process(COMMAND git -C "${SOURCE_DIR}" describe --always --dirty --abbrev=12 --exclude=*
                    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit)
    set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
#include "base/version.h"

const char km_version[] = "@VERSION@", km_commit[] = "@commit@", km_compiler[] = "@COMPILER@";
const char km_installed_plugins[] = "@PLUGINS@";
]] @ONLY)
