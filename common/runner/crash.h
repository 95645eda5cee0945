/* Turns a fatal signal or a call of exit() into a finding with a line. */
#pragma once
#include "runner/protocol.h"

#include <stdbool.h>

void crash_install(const struct hello *self);

/* Says whether the student's code is running, so that exit() is a mistake. */
void crash_on_exit(bool is_mistake);

/* "your code", or "rank 2" where there are several. */
const char *crash_subject(void);
