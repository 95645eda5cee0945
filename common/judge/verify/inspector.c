/* A spot check's call, and the values that it leaves. */
#include "judge/verify/inspector.h"

#include "base/progress.h"

#include <string.h>

enum { MOST_CELLS = 1021, STRICT_SECONDS = 60 };

const struct entry *inspector_entry(const struct inspector *inspector)
{
    return &inspector->runners->check->lab->entries[inspector->entry];
}

void inspector_start_afresh(struct inspector *inspector)
{
    session_close(inspector->session);
    inspector->session = runners_open(inspector->runners, &(struct runner_key){ROLE_CHECKED, 1});
}

static bool is_seen(const struct buffer *output, long index)
{
    uint32_t word;
    memcpy(&word, &output->data[index], sizeof word);
    return word != UNSEEN_WORD;
}

/* Compares cells that lie evenly among those that were computed, from the last one back. -1 if all are right.
 */
static long find_wrong_cell(struct instance *instance)
{
    const struct buffer *output = instance_output(instance);
    long cells = buffer_elements(output), seen = 0, passed = 0;
    for (long i = 0; i < cells; i++)
        seen += is_seen(output, i);
    long stride = seen / MOST_CELLS | 1; /* odd, or it might keep to some columns of a tile */
    for (long i = cells; i-- > 0;) {
        if (!is_seen(output, i) || passed++ % stride != 0)
            continue;
        instance->problem->solve_at(instance, i);
        if (!instance_is_right_at(instance, i))
            return i;
    }
    return -1;
}

static void check_values(const struct entry *entry, struct instance *instance, struct outcome *outcome)
{
    long cell = entry->on_device && instance->problem->solve_at ? find_wrong_cell(instance) : -1;
    if (cell < 0)
        return;
    const struct buffer *output = instance_output(instance);
    long columns = output->request.columns ? output->request.columns : buffer_elements(output);
    outcome->kind = OUTCOME_STOPPED;
    outcome->finding =
        finding_error(CODE_WRONG_RESULT, "%s gives a wrong result at large sizes", entry->name);
    TEXT_SET(outcome->finding.evidence, "%s[%ld][%ld] is %g, and should be %g.", output->request.name,
             cell / columns, cell % columns, output->data[cell], instance->expected[cell]);
    TEXT_SET(outcome->finding.hint, "the small shapes are right. What does your code do only at large ones?");
}

struct outcome inspector_call(struct inspector *inspector, struct shape shape, unsigned flags)
{
    struct runners *runners = inspector->runners;
    struct rng rng = runners->check->rng; /* the other calls' inputs do not depend on these */
    struct instance *instance = instance_new_unsolved(inspector_entry(inspector)->problem, shape, &rng);
    struct call request = runners_request(runners, inspector->entry, CALL_SPOT_CHECK | flags);
    struct outcome outcome;
    progress_show("trying some blocks at %s", shape_name(shape).text);
    if (!inspector->session || inspector->session->dead)
        inspector_start_afresh(inspector);
    session_call(inspector->session, &request, instance,
                 flags & CALL_STRICT ? STRICT_SECONDS : RUNNERS_WATCH_SECONDS, &outcome);
    if (outcome.kind == OUTCOME_RETURNED)
        check_values(inspector_entry(inspector), instance, &outcome);
    instance_free(instance);
    return outcome;
}

/* A limit of ours, or of the machine, has no line. */
bool inspector_finds_mistake(const struct outcome *outcome)
{
    enum code code = CODE_OF(&outcome->finding);
    return outcome->kind != OUTCOME_RETURNED && outcome->kind != OUTCOME_FAULT && code != CODE_TIMEOUT &&
           (outcome->finding.line || code == CODE_WRONG_RESULT || code == CODE_UNINITIALISED_READ);
}

bool inspector_was_cut_short(const struct outcome *outcome)
{
    return outcome->kind != OUTCOME_RETURNED && !inspector_finds_mistake(outcome);
}
