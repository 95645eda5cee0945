/* A command's NAME=value arguments. */
#pragma once
#include "grading/support/problem.h"

struct settings {
    char **arguments;
    int count;
};

/* Refuses a value that its setting cannot have, an unknown name, and the lack of one of the blank-separated
 * `required`. */
bool settings_check(const struct settings *settings, const char *required, struct problem *problem);

/* Empty if it was not given. */
const char *settings_get(const struct settings *settings, const char *name);
int settings_number(const struct settings *settings, const char *name, int otherwise);
bool settings_is(const struct settings *settings, const char *name, const char *value);
