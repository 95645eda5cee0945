/* Paths by value. */
#include "grading/support/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

struct path path_real(const char *path)
{
    struct path real;
    if (!realpath(path, real.text))
        real.text[0] = '\0';
    return real;
}

bool path_within(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return *folder && strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}
