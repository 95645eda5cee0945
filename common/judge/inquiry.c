/* Finds out why an output is wrong, by experiment. */
#include "judge/inquiry.h"

#include "judge/evidence.h"
#include "judge/runners.h"
#include "report/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MISHAPS = 24,
    LAUNCHER_COST = 6 /* a restart through mpirun counts as this many */,
    MAX_SHRINKS = 60
};

/* The nearest shape that the code under inquiry is meant to handle. */
static struct shape fair_shape(const struct inquiry *inquiry, struct shape shape)
{
    return inquiry->is_easy ? inquiry->check->lab->easy_shape(shape, inquiry->key.workers) : shape;
}

static bool is_easy(const struct inquiry *inquiry, struct shape shape)
{
    if (!inquiry->check->lab->easy_shape)
        return false;
    struct shape easy = inquiry->check->lab->easy_shape(shape, inquiry->key.workers);
    return memcmp(easy.dims, shape.dims, sizeof shape.dims) == 0;
}

static bool run_with(struct inquiry *inquiry, struct instance *instance, unsigned flags,
                     struct counts *counts)
{
    /* The allowance is in work and not in time, so that the finding is the same on every run. */
    double allowance = inquiry->key.role == ROLE_FAST ? 8e9 : 6e7;
    if (inquiry->mishaps >= MAX_MISHAPS || inquiry->flops_spent > allowance)
        return false;
    struct outcome outcome;
    inquiry->flops_spent += instance->problem->flops(instance->shape);
    runners_call(inquiry->check, &inquiry->key, inquiry->entry, flags, instance, &outcome);
    bool hung = !strcmp(outcome.finding.code, "timeout") || !strcmp(outcome.finding.code, "deadlock");
    if (outcome.kind != OUTCOME_RETURNED)
        inquiry->mishaps += hung ? MAX_MISHAPS : inquiry->check->lab->platform->launch ? LAUNCHER_COST : 1;
    bool is_fair = !inquiry->is_easy || is_easy(inquiry, instance->shape);
    if (outcome.kind == OUTCOME_STOPPED && outcome.finding.line && !hung && is_fair) {
        inquiry->stopped = outcome.finding;
        inquiry->stopped_at = instance->shape;
    }
    if (counts)
        *counts = outcome.counts;
    else
        counts_free(&outcome.counts);
    return outcome.kind == OUTCOME_RETURNED;
}

bool inquiry_run(struct inquiry *inquiry, struct instance *instance)
{
    return run_with(inquiry, instance, 0, NULL);
}

struct instance *inquiry_new_instance(struct inquiry *inquiry, struct shape shape)
{
    return instance_new(inquiry->check->lab->entries[inquiry->entry].problem, shape, &inquiry->check->rng);
}

/* How many cells are wrong, or -1 if the code did not return. */
static long try_shape(struct inquiry *inquiry, struct shape shape)
{
    struct instance *instance = inquiry_new_instance(inquiry, shape);
    long wrong = inquiry_run(inquiry, instance) ? instance_count_wrong(instance) : -1;
    instance_free(instance);
    return wrong;
}

bool inquiry_passes(struct inquiry *inquiry, struct shape shape)
{
    return try_shape(inquiry, shape) == 0;
}

bool inquiry_fails(struct inquiry *inquiry, struct shape shape)
{
    return try_shape(inquiry, shape) > 0;
}

int inquiry_find_line(struct inquiry *inquiry, const struct instance *failed, const char *count)
{
    struct instance *again = inquiry_new_instance(inquiry, failed->shape);
    struct counts counts = {0};
    if (run_with(inquiry, again, CALL_COUNTED, &counts))
        session_locate(runners_get(inquiry->check, &inquiry->key), &counts);
    int line = counts_worst_line(&counts, count, NULL);
    counts_free(&counts);
    instance_free(again);
    return line;
}

void inquiry_name_owner(struct inquiry *inquiry, struct instance *failed, long cell, struct finding *finding)
{
    const struct platform *platform = inquiry->check->lab->platform;
    const struct buffer *output = instance_output(failed);
    long columns = output->request.columns;
    struct counts counts = {0};
    char sentence[300] = "";
    if (platform->name_owner && columns && run_with(inquiry, failed, CALL_COUNTED, &counts))
        platform->name_owner(&counts, inquiry->key.workers, cell / columns, cell % columns,
                             buffer_elements(output) / columns, columns, sentence, sizeof sentence);
    if (*sentence)
        TEXT_ADD(finding->evidence, "%s\n", sentence);
    counts_free(&counts);
}

/* Takes `shape` as the new smallest if it fails too. */
static bool shrink_to(struct inquiry *inquiry, struct instance **smallest, struct shape shape)
{
    struct instance *candidate = inquiry_new_instance(inquiry, shape);
    if (!inquiry_run(inquiry, candidate) || instance_count_wrong(candidate) == 0) {
        instance_free(candidate);
        return false;
    }
    instance_free(*smallest);
    *smallest = candidate;
    inquiry->shape = shape;
    return true;
}

/* Each dimension in turn: the few smallest values, then a bisection. NULL if nothing smaller fails. */
static struct instance *shrink(struct inquiry *inquiry)
{
    struct instance *smallest = NULL;
    int tries = 0;
    inquiry->flops_spent = inquiry->mishaps = 0;
    for (int dim = MAX_DIMS; dim-- > 0;)
        for (int passing = 0; passing + 1 < inquiry->shape.dims[dim] && tries++ < MAX_SHRINKS;) {
            struct shape shape = inquiry->shape;
            shape.dims[dim] = passing < 4 ? passing + 1 : (passing + shape.dims[dim]) / 2;
            shape = fair_shape(inquiry, shape);
            if (shape.dims[dim] >= inquiry->shape.dims[dim] || !shrink_to(inquiry, &smallest, shape))
                passing = shape.dims[dim];
        }
    return smallest;
}

static void restart(struct inquiry *inquiry)
{
    runners_get(inquiry->check, &inquiry->key)->dead = true;
}

static float *copy_output(const struct instance *instance)
{
    size_t bytes = instance_output(instance)->request.bytes;
    return memcpy(must_alloc(bytes), instance_output(instance)->data, bytes);
}

static bool is_all_poison(const struct instance *instance)
{
    for (long i = 0; i < buffer_elements(instance_output(instance)); i++)
        if (!instance_is_poison_at(instance, i))
            return false;
    return true;
}

static bool is_not_written(struct inquiry *inquiry, struct instance *failed, struct finding *finding)
{
    const struct entry *entry = &inquiry->check->lab->entries[inquiry->entry];
    if (!is_all_poison(failed))
        return false;
    struct counts counts = {0};
    bool is_cuda = strcmp(inquiry->check->verdict->backend, "cpu") != 0 && inquiry->key.role != ROLE_FAST;
    bool idle = is_cuda && run_with(inquiry, failed, CALL_COUNTED, &counts) &&
                counts_total(&counts, "launches") == 0 &&
                (!entry->on_device || inquiry->check->lab->is_application);
    idle |= entry->optional && counts_total(&counts, "working_threads") == 0;
    counts_free(&counts);
    if (inquiry->check->multiplies && !idle)
        return false;
    TEXT_SET(finding->code, "not-written");
    TEXT_SET(finding->message, "%s returns without computing anything", entry->name);
    return true;
}

/* Right in a new process and wrong in a used one, twice over, so that a race is not taken for it. */
static bool keeps_state(struct inquiry *inquiry, struct instance *failed, struct finding *finding)
{
    for (int round = 0; round < 2; round++) {
        restart(inquiry);
        if (!inquiry_passes(inquiry, failed->shape))
            return false;
    }
    struct shape smaller = failed->shape;
    for (int i = 0; i < MAX_DIMS; i++)
        smaller.dims[i] = (smaller.dims[i] + 1) / 2;
    bool on_new_values = inquiry_fails(inquiry, failed->shape);
    if (!on_new_values) {
        restart(inquiry);
        try_shape(inquiry, smaller);
        if (inquiry_passes(inquiry, failed->shape))
            return false;
    }
    TEXT_SET(finding->code, "stale-result");
    TEXT_SET(finding->message, "the first call in a process is right, but a later one with %s is wrong",
             on_new_values ? "new values" : "another shape");
    return true;
}

/* The same inputs give outputs that differ by more than rounding, though one worker alone is right. */
static bool varies(struct inquiry *inquiry, struct instance *failed, struct finding *finding)
{
    int workers = inquiry->key.workers;
    const char *worker = lab_worker_name(inquiry->check->lab, inquiry->entry);
    if (workers == 1 || !worker || strcmp(worker, "thread") != 0)
        return false;
    const struct buffer *output = instance_output(failed);
    float *first = copy_output(failed);
    bool differs = false;
    for (int round = 0; round < 3 && !differs && inquiry_run(inquiry, failed); round++)
        for (long i = 0; i < buffer_elements(output); i++)
            differs |= instance_is_near(failed, i, first[i]) != instance_is_right_at(failed, i) ||
                       fabsf(first[i] - output->data[i]) > 2 * failed->tolerance[i];
    memcpy(output->data, first, output->request.bytes);
    free(first);
    inquiry->key.workers = 1;
    bool is_race = differs && inquiry_passes(inquiry, failed->shape);
    inquiry->key.workers = workers;
    TEXT_SET(finding->code, "data-race");
    TEXT_SET(finding->message, "with %d threads the same inputs give a different result each time", workers);
    return is_race;
}

static void add_setting(const struct inquiry *inquiry, struct shape shape, struct finding *finding)
{
    const struct lab *lab = inquiry->check->lab;
    const struct entry *entry = &lab->entries[inquiry->entry];
    size_t length = strlen(finding->evidence);
    TEXT_ADD(
        finding->evidence, "%sSeen in %s at %s.\n",
        length && finding->evidence[length - 1] != '\n' ? "\n" : "", entry->name,
        evidence_setting(entry->problem, shape, lab_worker_name(lab, inquiry->entry), inquiry->key.workers)
            .text);
}

static void explain_output(struct inquiry *inquiry, struct instance *failed, struct finding *finding)
{
    struct check *check = inquiry->check;
    const struct problem *problem = failed->problem;
    inquiry->is_easy = is_easy(inquiry, failed->shape);
    if (is_not_written(inquiry, failed, finding))
        return;
    bool is_repeatable = !varies(inquiry, failed, finding) && !keeps_state(inquiry, failed, finding);
    if (is_repeatable && !(check->lab->diagnose && check->lab->diagnose(inquiry, failed, finding)) &&
        !(problem->diagnose && problem->diagnose(inquiry, failed, finding))) {
        *finding = (struct finding){.severity = SEVERITY_ERROR, .code = "wrong-result"};
        const struct buffer *output = instance_output(failed);
        bool all_nan = true, all_zero = true;
        for (long i = 0; i < buffer_elements(output); i++) {
            all_nan &= isnan(output->data[i]) != 0;
            all_zero &= output->data[i] == 0;
        }
        TEXT_SET(finding->message, "%s gives a wrong result%s", check->lab->entries[inquiry->entry].name,
                 all_nan    ? ": it is all NaN"
                 : all_zero ? ": it is all zeros"
                            : "");
        check->returns_nan |= all_nan && !check->lab->entries[inquiry->entry].optional;
    }
    struct instance *smallest = is_repeatable ? shrink(inquiry) : NULL;
    if (strcmp(finding->code, "wrong-result") == 0 && inquiry->stopped.line) { /* a named line says more */
        *finding = inquiry->stopped;
        inquiry->shape = inquiry->stopped_at;
        add_setting(inquiry, inquiry->shape, finding);
        instance_free(smallest);
        return;
    }
    evidence_describe(smallest ? smallest : failed, lab_worker_name(check->lab, inquiry->entry),
                      inquiry->key.workers, finding);
    if (!check->lab->entries[inquiry->entry].optional && !check->verdict->map.rows)
        evidence_map(failed, &check->verdict->map);
    instance_free(smallest);
}

void inquiry_explain(struct inquiry *inquiry, struct instance *failed, struct outcome *outcome)
{
    struct finding *finding = &outcome->finding;
    progress_show("looking for the cause at %s", shape_name(failed->shape).text);
    if (outcome->kind == OUTCOME_RETURNED) {
        outcome->kind = OUTCOME_STOPPED;
        *finding = (struct finding){.severity = SEVERITY_ERROR};
        explain_output(inquiry, failed, finding);
    } else if (outcome->kind == OUTCOME_STOPPED) {
        add_setting(inquiry, failed->shape, finding);
    }
}
