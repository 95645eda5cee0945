/* One spot check: a call at a large shape, of which the emulator runs a few blocks. */
#pragma once
#include "judge/run/runners.h"

struct inspector {
    struct runners *runners;
    int entry;
    struct session *session; /* the first call starts it, and the owner closes it */
};

const struct entry *inspector_entry(const struct inspector *inspector);
void inspector_start_afresh(struct inspector *inspector);

/* It compares some of the values that were computed, too. Free the outcome's counts. */
struct outcome inspector_call(struct inspector *inspector, struct shape shape, unsigned flags);

/* Whether a call went wrong through the student's code; and whether it met a limit of ours instead. */
bool inspector_finds_mistake(const struct outcome *outcome);
bool inspector_was_cut_short(const struct outcome *outcome);
