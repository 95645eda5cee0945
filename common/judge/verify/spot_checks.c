/* Blocks that are left out may make right code go wrong, so whatever is found must show a second time: in a
 * new runner, and before any gap. checkers/cuda/runtime/execution/spot_checks.h has the emulator's side. */
#include "judge/verify/spot_checks.h"

#include "base/errand.h"
#include "base/machine.h"
#include "judge/verify/evidence.h"

#include <string.h>

enum { MOST_ERRANDS = 3 };

bool spot_checks_can_run(const struct runners *runners, int entry)
{
    const struct check *check = runners->check;
    const struct lab *lab = check->lab;
    return lab->platform->uses_cuda && !lab->entries[entry].on_threads && !lab->entries[entry].optional &&
           !lab_allows_cublas(lab) && /* that has no blocks */
           runners_can_run(runners, ROLE_CHECKED) && !check_has_failed(check) && !check_is_unsupported(check);
}

/* ---- Calls side by side ---- */

struct order {
    struct inspector inspector;
    struct shape shape;
};

static void call_on_errand(void *context, struct text *result)
{
    struct order *order = context;
    struct outcome outcome = inspector_call(&order->inspector, order->shape, CALL_COUNTED);
    text_append(result, (const char *)&outcome, sizeof outcome);
    for (int i = 0; i < outcome.counts.length; i++)
        text_append(result, (const char *)&outcome.counts.items[i].count, sizeof(struct count));
}

/* Makes the call here, if no errand has made it. */
static struct outcome collect(struct inspector *inspector, struct errand *errand, struct shape shape)
{
    struct text result = {0};
    struct outcome outcome;
    if (!errand || !errand_finish(errand, &result))
        return inspector_call(inspector, shape, CALL_COUNTED);
    memcpy(&outcome, result.data, sizeof outcome);
    outcome.counts = (struct counts){0};
    for (size_t at = sizeof outcome; at < result.length; at += sizeof(struct count)) {
        struct count count;
        memcpy(&count, result.data + at, sizeof count);
        counts_add(&outcome.counts, &count);
    }
    text_free(&result);
    return outcome;
}

/* All shapes but the first. In a class, the other cores are checking other students. */
static void send_errands(const struct inspector *inspector, const struct shape *shapes,
                         struct errand *errands)
{
    if (machine_cores() == 1 || inspector->runners->check->settings->strict_queue)
        return;
    for (int i = 1; i < MOST_ERRANDS && shape_exists(shapes[i - 1]) && shape_exists(shapes[i]); i++)
        errands[i] = errand_start(call_on_errand, &(struct order){*inspector, shapes[i]});
}

/* ---- What the calls show ---- */

static void confirm(struct inspector *inspector, struct shape shape, const struct outcome *first,
                    struct spot_checks *found)
{
    inspector_start_afresh(inspector);
    /* These two show only at the end of a call, and the emulator keeps gaps out of them. */
    enum code code = CODE_OF(&first->finding);
    bool is_late = code == CODE_WRONG_RESULT || code == CODE_UNINITIALISED_READ;
    struct outcome again = inspector_call(inspector, shape, is_late ? 0 : CALL_STRICT);
    counts_free(&again.counts);
    if (!inspector_finds_mistake(&again) || (is_late && CODE_OF(&again.finding) != code))
        return;
    const struct entry *entry = inspector_entry(inspector);
    evidence_add_setting(&again.finding, entry->name, evidence_setting(entry->problem, shape, NULL, 1));
    found->outcome = again;
    found->shape = shape;
}

static void keep_counts(struct runners *runners, int entry, struct shape shape, struct counts *counts)
{
    const struct lab *lab = runners->check->lab;
    const struct problem *problem = lab->entries[entry].problem;
    if (entry != lab->timing.entry || !lab_is_timed(lab) ||
        problem_work(problem, shape) > problem_work(problem, lab->timing.shape) ||
        (runners->spot_counted.counts.length > 0 &&
         problem_work(problem, shape) < problem_work(problem, runners->spot_counted.shape))) {
        counts_free(counts);
        return;
    }
    counts_free(&runners->spot_counted.counts);
    runners->spot_counted.shape = shape;
    runners->spot_counted.counts = *counts;
}

struct spot_checks spot_checks_run(struct runners *runners, const struct group *large)
{
    struct inspector inspector = {runners, large->entry};
    struct spot_checks found = {0};
    struct counts path = {0};
    struct shape taken_at = {{0}}, doubted = {{0}}, cut_short = {{0}};
    struct errand errands[MOST_ERRANDS] = {0};
    send_errands(&inspector, large->shapes, errands);
    for (const struct shape *shape = large->shapes; shape_exists(*shape); shape++) {
        struct errand *errand = shape - large->shapes < MOST_ERRANDS ? &errands[shape - large->shapes] : NULL;
        if (shape_exists(found.shape) && !(errand && errand->pid))
            break;
        struct outcome outcome = collect(&inspector, errand, *shape);
        if (inspector_finds_mistake(&outcome) && !shape_exists(found.shape)) {
            confirm(&inspector, *shape, &outcome, &found);
            doubted = *shape;
        }
        if (inspector_was_cut_short(&outcome) && !shape_exists(found.shape)) {
            verdict_add_note(runners->check->verdict, "At %s the emulator watched only the start of %s.",
                             shape_name(*shape).text, inspector_entry(&inspector)->name);
            cut_short = *shape;
        }
        if (outcome.counts.length > 0) {
            counts_free(&path);
            path = outcome.counts;
            taken_at = *shape;
        }
    }
    bool is_named = shape_exists(found.shape) && CODE_OF(&found.outcome.finding) != CODE_WRONG_RESULT;
    struct shape proxy = {{0}};
    if (!is_named && shape_exists(doubted))
        proxy = proxies_find(&inspector, doubted, NULL);
    if (!is_named && !shape_exists(proxy) && path.length > 0)
        proxy = proxies_find(&inspector, taken_at, &path);
    proxies_add(&inspector, &found.wholes, proxy);
    if (shape_exists(proxy) && !shape_exists(found.shape))
        proxies_add_variants(&inspector, &found.wholes, proxy);
    if (!is_named && shape_exists(cut_short))
        proxies_add_for_cut_short(&inspector, &found.wholes, cut_short);
    if (path.length > 0)
        keep_counts(runners, large->entry, taken_at, &path);
    session_close(inspector.session);
    return found;
}
