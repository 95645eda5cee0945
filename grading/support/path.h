/* Paths by value: path_of("%s/grades.csv", folder).text lasts to the end of its statement. */
#pragma once
#include "base/text.h"

#include <limits.h>

struct path {
    char text[PATH_MAX];
};

/* Formats a path, or any short text. What does not fit is cut. */
struct path path_of(const char *format, ...) PRINTF_LIKE(1);

/* Without links or "..". Empty if there is no such file. */
struct path path_real(const char *path);

/* True if `path` is `folder` or lies in it. Both are real paths. */
bool path_within(const char *path, const char *folder);
