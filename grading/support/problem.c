/* Why something failed. */
#include "grading/support/problem.h"

#include <stdio.h>

/* A message may quote a file name that a student chose, so it is made harmless to a terminal. */
static void describe(struct problem *problem, const char *format, va_list arguments)
{
    struct problem fresh; /* an argument may be the old text */
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    text_make_printable(fresh.text);
    *problem = fresh;
}

void problem_describe(struct problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(problem, format, arguments);
    va_end(arguments);
}

void problem_warn(const char *format, ...)
{
    struct problem warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "warning: %s\n", warning.text);
}
