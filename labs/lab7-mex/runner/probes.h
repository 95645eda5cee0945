/* The circumstances that a gateway must survive. Each probe expects the variables A and B to hold a product
 * that has just worked, and reports what goes wrong. */
#pragma once
#include <stdbool.h>

/* What they count in one call. */
struct probe_counts {
    int errors, proper_errors;
    int held_after_clear;
    int own_results; /* that stay the same when the library's change */
};

void probe_mixed_classes(struct probe_counts *counts);
void probe_arguments(struct probe_counts *counts);
void probe_failures(struct probe_counts *counts);
void probe_clearing(struct probe_counts *counts);
void probe_source_of_result(struct probe_counts *counts);

/* ---- calls.c ---- */

/* C = name(a, b), where a and b are expressions, for a C of the class and size of `like`. False if the
 * gateway does nothing at all. */
bool calls_make(const char *name, const char *a, const char *b, const char *like);

/* Unloads the gateway, as `clear mex` does. Returns how many things it left behind. */
int calls_clear(void);
