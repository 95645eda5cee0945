/* Why something failed. */
#include "grading/support/failure.h"

#include <stdio.h>

/* A message may quote a file name that a student chose, so it is made harmless to a terminal. */
static void describe(struct failure *failure, const char *format, va_list arguments)
{
    struct failure fresh; /* an argument may be the old text */
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    text_make_printable(fresh.text);
    *failure = fresh;
}

void failure_describe(struct failure *failure, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(failure, format, arguments);
    va_end(arguments);
}

void failure_warn(const char *format, ...)
{
    struct failure warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "warning: %s\n", warning.text);
}
