/* What the readers make of a text. */
#pragma once

#include "sandbox.h"

/* "ROWSxCOLS row,column=value ...", or the reason for refusing. */
const char *understood(const char *text);
