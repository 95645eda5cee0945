/* Why something failed, in words for the instructor. */
#pragma once
#include "base/text.h"

struct failure {
    char text[2000];
};

void failure_describe(struct failure *failure, const char *format, ...) PRINTF_LIKE(2);

/* Sets the text and is false, so that a function can end with `return FAILURE(failure, ...)`. */
#define FAILURE(...) (failure_describe(__VA_ARGS__), false)

/* Prints a line on standard error, for something that does not stop the command. */
void failure_warn(const char *format, ...) PRINTF_LIKE(1);
