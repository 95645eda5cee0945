/* Octave's interpreter, as the runner uses it. Variables live in its base workspace. */
#pragma once
#include "runner/runner.h"

#include <mex.h>

struct raised {
    bool is_error;
    char id[80], message[300];
};

/* Runs statements, and catches their error. */
struct raised octave_try(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool octave_holds(const char *condition);

/* These two take and give floats row after row. */
void octave_put(const char *name, int rows, int columns, const float *values, mxClassID class);
void octave_get(const char *name, float *values);

/* Where the variable's elements lie: a gateway that is given it sees the same address. */
const void *octave_data(const char *name);
