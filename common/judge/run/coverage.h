/* Which way a call goes through the student's code, from a build that runs at nearly full speed. */
#pragma once
#include "judge/run/runners.h"

struct coverage {
    int length;
    struct arc {
        uint64_t id;
        double times;
    } * arcs; /* those that were taken, in the order of their ids */
    bool has_team, has_tasks;
};

/* Runs the call, unless it has been run before. NULL if it did not return. The runners own the result.
 * A cheap call that runs out of time is left in runners->hung, and no other runs until that is cleared. */
const struct coverage *coverage_of(struct runners *runners, int entry, struct shape shape);
bool coverage_was_taken(const struct runners *runners, int entry, struct shape shape);
struct shape coverage_first_crash(const struct runners *runners, int entry); /* or no shape */
void coverage_forget(struct runners *runners);

/* How many threads or ranks those calls have. */
int coverage_workers(const struct lab *lab, int entry);

/* How many things `wanted` does that none of `seen` did: taking an arc, or keeping off one. */
int coverage_count_unseen(const struct coverage *wanted, const struct coverage *const *seen, int seen_count);

/* Whether the two spend most of their time in the same loops, and share the work in the same way. */
bool coverage_is_alike(const struct coverage *one, const struct coverage *other);

/* For two calls' counts of CUDA code: whether `seen` makes most of the loads of `wanted`, in blocks of that
 * shape. */
bool coverage_has_kernels(const struct counts *seen, const struct counts *wanted);

/* Whether `seen` has every launch and every copy that `wanted` has, by their places in the code. */
bool coverage_has_host_calls(const struct counts *seen, const struct counts *wanted);
