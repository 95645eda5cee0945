/* The coverage of calls, and how two compare. */
#include "judge/run/coverage.h"

#include "base/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_WORKERS = 3 };
#define MOST_PROMPT_WORK 1e8 /* right code does this well within its time */

struct covered_call {
    struct covered_call *next;
    int entry;
    struct shape shape;
    bool returned, crashed;
    struct coverage coverage;
};

/* A lab may promise some numbers of ranks, so it is one that its last step for the entry tries. */
int coverage_workers(const struct lab *lab, int entry)
{
    int workers = 0;
    if (lab_workers(lab, entry) != WORKERS_RANKS)
        return lab_workers(lab, entry) == WORKERS_NONE ? 1 : USUAL_WORKERS;
    for (const struct group *group = lab->steps[lab_last_step_of_entry(lab, entry) - 1].groups; group->shapes;
         group++)
        if (group->entry == entry && workers != USUAL_WORKERS && group->workers > 1 &&
            (!workers || group->workers <= lab_counted_workers(lab, entry)))
            workers = group->workers;
    return workers ? workers : lab_counted_workers(lab, entry);
}

static int by_id(const void *one, const void *other)
{
    uint64_t first = ((const struct arc *)one)->id, second = ((const struct arc *)other)->id;
    return (first > second) - (first < second);
}

static struct coverage from_counts(const struct counts *counts)
{
    struct coverage coverage = {.arcs = must_alloc((size_t)counts->length * sizeof *coverage.arcs),
                                .has_team = counts_total(counts, COUNTER_PARALLEL_REGIONS) > 0,
                                .has_tasks = counts_total(counts, COUNTER_TASKS) > 0};
    for (int i = 0; i < counts->length; i++)
        coverage.arcs[i] = (struct arc){counts->items[i].count.address, counts->items[i].count.value};
    qsort(coverage.arcs, (size_t)counts->length, sizeof *coverage.arcs, by_id);
    for (int i = 0; i < counts->length; i++) /* each rank sent its own */
        if (coverage.length > 0 && coverage.arcs[coverage.length - 1].id == coverage.arcs[i].id)
            coverage.arcs[coverage.length - 1].times += coverage.arcs[i].times;
        else
            coverage.arcs[coverage.length++] = coverage.arcs[i];
    return coverage;
}

static struct covered_call *cover(struct runners *runners, int entry, struct shape shape)
{
    const struct lab *lab = runners->check->lab;
    struct runner_key key = {ROLE_COVERAGE, coverage_workers(lab, entry)};
    struct rng rng = runners->check->rng; /* the other calls' inputs do not depend on these */
    struct instance *instance = instance_new_unsolved(lab->entries[entry].problem, shape, &rng);
    struct covered_call *call = must_alloc(sizeof *call);
    struct outcome outcome;
    progress_show("following the code at %s", shape_name(shape).text);
    runners_call(runners, &key, entry, CALL_COUNTED, instance, &outcome);
    bool crashed = outcome.kind == OUTCOME_STOPPED && CODE_OF(&outcome.finding) != CODE_TIMEOUT;
    *call = (struct covered_call){runners->covered,
                                  entry,
                                  shape,
                                  outcome.kind == OUTCOME_RETURNED,
                                  crashed,
                                  from_counts(&outcome.counts)};
    if (outcome.was_interrupted && problem_work(instance->problem, shape) <= MOST_PROMPT_WORK)
        runners->hung = shape;
    counts_free(&outcome.counts);
    instance_free(instance);
    return runners->covered = call;
}

static struct covered_call *find_call(const struct runners *runners, int entry, struct shape shape)
{
    struct covered_call *call = runners->covered;
    while (call && !(call->entry == entry && shape_equal(call->shape, shape)))
        call = call->next;
    return call;
}

bool coverage_was_taken(const struct runners *runners, int entry, struct shape shape)
{
    return find_call(runners, entry, shape);
}

const struct coverage *coverage_of(struct runners *runners, int entry, struct shape shape)
{
    struct covered_call *call = find_call(runners, entry, shape);
    if (!call && !shape_exists(runners->hung))
        call = cover(runners, entry, shape);
    return call && call->returned ? &call->coverage : NULL;
}

struct shape coverage_first_crash(const struct runners *runners, int entry)
{
    struct shape first = {{0}};
    for (const struct covered_call *call = runners->covered; call; call = call->next)
        first = call->entry == entry && call->crashed ? call->shape : first;
    return first;
}

void coverage_forget(struct runners *runners)
{
    counts_free(&runners->spot_counted.counts);
    while (runners->covered) {
        struct covered_call *call = runners->covered;
        runners->covered = call->next;
        free(call->coverage.arcs);
        free(call);
    }
}

static double times_taken(const struct coverage *coverage, const struct arc *arc)
{
    const struct arc *found = bsearch(arc, coverage->arcs, (size_t)coverage->length, sizeof *arc, by_id);
    return found ? found->times : 0;
}

static int count_takers(const struct coverage *const *seen, int seen_count, const struct arc *arc)
{
    int takers = 0;
    for (int i = 0; i < seen_count; i++)
        takers += times_taken(seen[i], arc) > 0;
    return takers;
}

/* The compiler counts only one side of most branches, so the other side shows as a count that is missing. */
int coverage_count_unseen(const struct coverage *wanted, const struct coverage *const *seen, int seen_count)
{
    int unseen = 0;
    for (int i = 0; i < wanted->length; i++)
        unseen += count_takers(seen, seen_count, &wanted->arcs[i]) == 0;
    for (int i = 0; seen_count > 0 && i < seen[0]->length; i++)
        unseen += times_taken(wanted, &seen[0]->arcs[i]) == 0 &&
                  count_takers(seen, seen_count, &seen[0]->arcs[i]) == seen_count;
    return unseen;
}

static double all_times(const struct coverage *coverage)
{
    double all = 0;
    for (int i = 0; i < coverage->length; i++)
        all += coverage->arcs[i].times;
    return fmax(all, 1);
}

bool coverage_is_alike(const struct coverage *one, const struct coverage *other)
{
    double overlap = 0, all = all_times(one), all_of_other = all_times(other);
    for (int i = 0; i < one->length; i++)
        overlap += fmin(one->arcs[i].times / all, times_taken(other, &one->arcs[i]) / all_of_other);
    return overlap >= 0.6 && one->has_team == other->has_team && one->has_tasks == other->has_tasks;
}

static bool is_of(const struct count *count, enum counter one, enum counter other)
{
    return count->value > 0 &&
           (strcmp(count->name, counter_name(one)) == 0 || strcmp(count->name, counter_name(other)) == 0);
}

static struct coverage sites_of(const struct counts *counts, enum counter one, enum counter other)
{
    struct counts chosen = {0};
    for (int i = 0; i < counts->length; i++)
        if (is_of(&counts->items[i].count, one, other))
            counts_add(&chosen, &counts->items[i].count);
    struct coverage sites = from_counts(&chosen);
    counts_free(&chosen);
    return sites;
}

/* Loads that only `seen` makes say nothing: the data may steer the one block that `wanted` has counted. */
bool coverage_has_kernels(const struct counts *seen, const struct counts *wanted)
{
    struct coverage has = sites_of(seen, COUNTER_GLOBAL_LOAD_REQUESTS, COUNTER_SHARED_LOAD_REQUESTS),
                    needs = sites_of(wanted, COUNTER_GLOBAL_LOAD_REQUESTS, COUNTER_SHARED_LOAD_REQUESTS);
    double unseen = 0;
    for (int i = 0; i < needs.length; i++)
        unseen += times_taken(&has, &needs.arcs[i]) > 0 ? 0 : needs.arcs[i].times / all_times(&needs);
    free(has.arcs);
    free(needs.arcs);
    return unseen < 0.25 && counts_total(seen, COUNTER_BLOCK_X) == counts_total(wanted, COUNTER_BLOCK_X) &&
           counts_total(seen, COUNTER_BLOCK_Y) == counts_total(wanted, COUNTER_BLOCK_Y);
}

bool coverage_has_host_calls(const struct counts *seen, const struct counts *wanted)
{
    struct coverage has = sites_of(seen, COUNTER_LAUNCHES, COUNTER_COPIES),
                    needs = sites_of(wanted, COUNTER_LAUNCHES, COUNTER_COPIES);
    bool has_all = true;
    for (int i = 0; i < needs.length; i++)
        has_all &= times_taken(&has, &needs.arcs[i]) > 0;
    free(has.arcs);
    free(needs.arcs);
    return has_all;
}
