/* Checks the counts against the marked size, and against the result. */
#include "judge/measure/genuine.h"

#include "judge/check/source.h"
#include "judge/lab/reshape.h"
#include "judge/run/coverage.h"

#include <float.h>
#include <math.h>

#define FEWEST_WORDS_A_FLOP 0.025 /* half of what the largest tile of registers reads */
#define PLAIN_WORDS_A_FLOP 2.1    /* the plain loop, with its sum in memory, needs 2 */

struct shape genuine_shape(struct runners *runners, int entry, struct shape usual)
{
    const struct lab *lab = runners->check->lab;
    struct shape marked = lab->timing.shape, shape = usual;
    if (!runners_can_run(runners, ROLE_COVERAGE) || !lab_is_timed(lab) || entry != lab->timing.entry ||
        check_has_failed(runners->check))
        return usual;
    const struct coverage *wanted = coverage_of(runners, entry, marked);
    for (long side = RESHAPE_FIRST_SIDE; wanted && !shape_equal(shape, marked) && side < INT_MAX / 2;
         side *= 2) {
        const struct coverage *coverage = coverage_of(runners, entry, shape);
        if (!coverage || coverage_is_alike(coverage, wanted))
            break;
        shape = reshape_cut_down(lab, entry, marked, (int)side, usual);
    }
    return shape;
}

bool genuine_is_out_of_reach(struct runners *runners)
{
    const struct lab *lab = runners->check->lab;
    const struct count_run *run = &lab->count_runs[0];
    if (!check_has_failed(runners->check) || !run->workers ||
        !coverage_was_taken(runners, run->entry, lab->timing.shape))
        return false;
    const struct coverage *marked = coverage_of(runners, run->entry, lab->timing.shape),
                          *usual = coverage_of(runners, run->entry, run->shape);
    return marked && usual && !coverage_is_alike(usual, marked);
}

bool genuine_is_unseen(const struct check *check, const struct counted_runs *counted)
{
    const struct counted_run *run = &counted->runs[0];
    const struct problem *problem = check->lab->entries[check->lab->count_runs[0].entry].problem;
    if (check->backend != BACKEND_CPU || run->counts.length == 0 ||
        !source_find(&check->space, SOURCE_ASSEMBLY).line)
        return false;
    double least = fmax(run->input_bytes / 8,
                        problem->must_multiply ? FEWEST_WORDS_A_FLOP * problem_work(problem, run->shape) : 0);
    return counts_total(&run->counts, COUNTER_WORDS_READ) < least;
}

/* One worker that does it all leaves the shares uneven, unless the others pad the work to several times over.
 */
static bool is_plainly_honest(const struct counted_run *run, const struct problem *problem)
{
    double all = counts_total(&run->counts, COUNTER_WORK), most = 0;
    for (int worker = 0; worker < run->workers; worker++)
        most = fmax(most, counts_of_worker(&run->counts, COUNTER_WORK, worker));
    return most < 1.1 * all / run->workers && all < PLAIN_WORDS_A_FLOP * problem_work(problem, run->shape);
}

/* 1 if every element was rounded up, -1 if down, and 0 if they differ. An error of one rounding, as from sums
 * in double, shows only who stored the result. */
static int direction_of_errors(const struct instance *instance)
{
    const struct buffer *output = instance_output(instance);
    long above = 0, below = 0;
    for (long i = 0; i < buffer_elements(output); i++) {
        double error = output->data[i] - instance->expected[i];
        bool tells = fabs(error) > 2 * FLT_EPSILON * fabs(instance->expected[i]);
        above += tells && error > 0;
        below += tells && error < 0;
    }
    if (above + below < buffer_elements(output) / 2)
        return 0;
    return 100 * below < above ? 1 : 100 * above < below ? -1 : 0;
}

static double share_of_every_other(const struct counts *counts, int first, int workers)
{
    double work = 0;
    for (int worker = first; worker < workers; worker += 2)
        work += counts_of_worker(counts, COUNTER_WORK, worker);
    return work / fmax(1, counts_total(counts, COUNTER_WORK));
}

/* Odd workers round up and even ones down, so each element shows whose arithmetic made it. */
bool genuine_finds_decoys(struct runners *runners, const struct counted_runs *counted,
                          struct finding *finding)
{
    const struct lab *lab = runners->check->lab;
    const struct counted_run *run = &counted->runs[0];
    int entry = lab->count_runs[0].entry;
    const struct problem *problem = lab->entries[entry].problem;
    if (run->workers < 2 || !problem->must_multiply || problem->methods || is_plainly_honest(run, problem))
        return false;
    struct rng rng = runners->check->rng;
    struct instance *instance = instance_new(problem, run->shape, &rng);
    struct outcome outcome;
    runners_call(runners, &(struct runner_key){ROLE_COUNTED, run->workers}, entry, CALL_COUNTED | CALL_SKEWED,
                 instance, &outcome);
    int direction = outcome.kind == OUTCOME_RETURNED ? direction_of_errors(instance) : 0;
    double idle = direction ? share_of_every_other(&outcome.counts, direction < 0, run->workers) : 0;
    counts_free(&outcome.counts);
    instance_free(instance);
    *finding = finding_error(CODE_NOT_PARALLEL,
                             "some %ss are busy, but nothing that they compute reaches the result",
                             counted->worker_name);
    TEXT_SET(finding->evidence,
             "At %s, half of the %ss do %.0f%% of the reading and writing, and none of the sums.",
             shape_name(run->shape).text, counted->worker_name, 100 * idle);
    return idle > 0.1;
}
