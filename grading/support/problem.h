/* Why something failed, in words for the instructor. */
#pragma once
#include "base/text.h"

struct problem {
    char text[2000];
};

void problem_describe(struct problem *problem, const char *format, ...) PRINTF_LIKE(2);

/* Sets the text and is false, so that a function can end with `return PROBLEM(problem, ...)`. */
#define PROBLEM(...) (problem_describe(__VA_ARGS__), false)

/* Prints a line on standard error, for something that does not stop the command. */
void problem_warn(const char *format, ...) PRINTF_LIKE(1);
