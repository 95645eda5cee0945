/* A command's NAME=value arguments. */
#pragma once
#include "grading/support/failure.h"

struct options {
    char **arguments;
    int count;
};

/* Refuses a value that its setting cannot have, an unknown name, and the lack of one of the blank-separated
 * `required`. */
bool options_check(const struct options *options, const char *required, struct failure *failure);

/* Empty if it was not given. */
const char *options_get(const struct options *options, const char *name);
int options_number(const struct options *options, const char *name, int otherwise);
bool options_is(const struct options *options, const char *name, const char *value);
