/* Correctness: tries the shapes of each step. */
#include "judge/verify/trials.h"

#include "base/progress.h"
#include "judge/check/source.h"
#include "judge/run/coverage.h"
#include "judge/verify/attempt.h"
#include "judge/verify/explain.h"
#include "judge/verify/paths.h"
#include "judge/verify/spot_checks.h"

#define REPEATED_WORK 2e5 /* a shape up to this size is called twice, to expose state kept between calls */
#define PATH_SECONDS 40.0 /* enough for the race detector to follow a plain product at the marked size */
#define WATCHED_WORK 4e7  /* SIZE= up to this goes to the watched builds too */

/* A group as it will run. */
struct plan {
    int step; /* from 1; 0 for the shape and the count that the user asked for */
    int entry;
    struct runner_key key;
    const struct shape *shapes;
    bool is_large, launches_only;
    bool is_extra; /* it can fail the code, but passing it adds nothing to the mark of wrong code */
};

enum {
    MAX_PLANS = (MAX_STEPS + 1) * MAX_GROUPS + 3 * MAX_ENTRIES * MAX_HIDDEN_SHAPES,
    MOST_MARKED_WORKERS = 4
};

bool trials_want_step(const struct check *check, int step)
{
    return !check->settings->step || check->settings->step == step;
}

struct plans {
    int count;
    struct plan at[MAX_PLANS];
    struct shape hidden[MAX_HIDDEN_SHAPES][2]; /* each as a list of one */
};

static void add_plan(const struct runners *runners, struct plans *plans, int step, struct group group)
{
    const struct check *check = runners->check;
    struct plan plan = {step,
                        group.entry,
                        {group.role, group.workers, false},
                        group.shapes,
                        group.role == ROLE_FAST,
                        group.launches_only};
    /* Large shapes need a GPU, and a mark must not depend on having one. */
    plan.is_extra = group.workers > MOST_MARKED_WORKERS || (plan.is_large && check->lab->platform->uses_cuda);
    if (group.launches_only && check_is_unsupported(check))
        return;
    if (!plan.key.workers)
        plan.key.workers = check->workers;
    if (check_is_unsupported(check)) /* the real thing stands in for the checked build */
        plan.key.role = ROLE_FAST;
    if (runners_can_run(runners, plan.key.role))
        plans->at[plans->count++] = plan;
}

/* What SIZE=, THREADS= and RANKS= ask for comes first, so that a finding's own command shows it again. */
static void plan_asked(const struct runners *runners, struct plans *plans, const struct shape *asked)
{
    const struct check *check = runners->check;
    const struct lab *lab = check->lab;
    double work = problem_work(lab_problem(lab), asked[0]);
    for (int entry = 0; entry < MAX_ENTRIES; entry++) {
        if (lab->entries[entry].problem != lab_problem(lab))
            continue;
        if (work <= WATCHED_WORK / 20 && check->workers > 1)
            add_plan(runners, plans, 0, (struct group){entry, ROLE_RACES, 0, asked});
        struct group watched = lab->entries[entry].on_threads ? (struct group){entry, ROLE_RACES, 3, asked}
                                                              : (struct group){entry, ROLE_CHECKED, 0, asked};
        if ((work <= WATCHED_WORK && check_fits_emulator(check, asked[0])) ||
            check->backend == BACKEND_EMULATOR)
            add_plan(runners, plans, 0, watched);
        add_plan(runners, plans, 0, (struct group){entry, ROLE_FAST, 0, asked});
    }
}

static void make_plans(const struct runners *runners, struct plans *plans, const struct shape *asked)
{
    const struct lab *lab = runners->check->lab;
    plans->count = 0;
    if (shape_exists(asked[0]))
        plan_asked(runners, plans, asked);
    for (int step = 1; step <= lab_step_count(lab); step++)
        for (const struct group *group = lab->steps[step - 1].groups; group->shapes; group++)
            if (trials_want_step(runners->check, step))
                add_plan(runners, plans, step, *group);
    for (int i = 0; shape_exists(runners->check->hidden_shapes[i]); i++) {
        plans->hidden[i][0] = runners->check->hidden_shapes[i];
        plans->hidden[i][1] = (struct shape){0};
        plan_asked(runners, plans, plans->hidden[i]);
    }
}

/* A finding in a warm-up is only a warning, and an unwritten one is no finding at all. */
static void report(const struct diagnosis *diagnosis, struct outcome *outcome, struct correctness *result)
{
    const struct check *check = diagnosis->check;
    const struct entry *entry = &check->lab->entries[diagnosis->entry];
    struct finding *finding = &outcome->finding;
    if (outcome->kind == OUTCOME_STOPPED && entry->optional) {
        finding->severity = check->settings->step ? SEVERITY_ERROR : SEVERITY_WARNING;
        TEXT_SET(finding->reproduce, "make %s STEP=%d", check->lab->name, diagnosis->step);
        if (CODE_OF(finding) == CODE_NOT_WRITTEN && !check->settings->step)
            return;
    }
    if (outcome->kind == OUTCOME_STOPPED && !entry->optional) {
        result->is_halted |= code_has(CODE_OF(finding), CODE_STOPS_TRIALS);
        result->returns_nan |= finding->detail == DETAIL_ALL_NAN;
    }
    if (outcome->kind != OUTCOME_STOPPED || !check_has_failed(check))
        explain_report(diagnosis, outcome);
}

enum trial_result { TRIAL_FAILED, TRIAL_PASSED, TRIAL_PASSED_TELLINGLY };

/* Code that counts on getting every thread that it asks for is wrong under the usual limit on them. */
static bool lift_thread_limit(struct runners *runners)
{
    if (runners->has_all_threads || !source_find(&runners->check->space, "num_threads *\\([^)]").line)
        return false;
    runners_close_all(runners);
    return runners->has_all_threads = true;
}

/* With its largest size about halved. */
static struct shape halved(const struct diagnosis *diagnosis)
{
    struct shape shape = diagnosis->shape;
    int largest = 0;
    for (int i = 1; i < MAX_DIMS; i++)
        largest = shape.dims[i] > shape.dims[largest] ? i : largest;
    shape.dims[largest] = lab_promised_size(diagnosis->check->lab, diagnosis->step, diagnosis->entry, largest,
                                            shape.dims[largest] / 2 | 1);
    return problem_clamp(diagnosis->check->lab->entries[diagnosis->entry].problem, shape);
}

/* Code that pads a thin product to a square one is right, but would keep the emulator for minutes. */
static bool may_decline(const struct diagnosis *diagnosis)
{
    const struct problem *problem = diagnosis->check->lab->entries[diagnosis->entry].problem;
    return diagnosis->step > 0 && !diagnosis->runners->most_seconds &&
           problem_work(problem, halved(diagnosis)) < problem_work(problem, diagnosis->shape);
}

static bool was_declined(struct diagnosis *diagnosis, struct outcome *outcome)
{
    struct finding *finding = &outcome->finding;
    if (outcome->kind != OUTCOME_STOPPED || CODE_OF(finding) != CODE_SLOW_TO_CHECK || !may_decline(diagnosis))
        return false;
    finding->severity = SEVERITY_WARNING;
    TEXT_SET(finding->evidence, "At %s that is too slow to check, so a smaller shape was tried in its place.",
             shape_name(diagnosis->shape).text);
    check_report(diagnosis->check, finding, NULL);
    diagnosis->shape = halved(diagnosis);
    return true;
}

static bool call_is_right(const struct diagnosis *diagnosis, struct instance *instance,
                          struct outcome *outcome)
{
    do {
        runners_call(diagnosis->runners, &diagnosis->key, diagnosis->entry,
                     may_decline(diagnosis) ? CALL_MAY_DECLINE : 0, instance, outcome);
        if (outcome->kind != OUTCOME_RETURNED)
            return false;
        if (instance_count_wrong(instance) == 0)
            return true;
    } while (lift_thread_limit(diagnosis->runners));
    return false;
}

static bool was_cut_short(const struct runners *runners, const struct outcome *outcome)
{
    return runners->most_seconds && outcome->was_interrupted && CODE_OF(&outcome->finding) == CODE_TIMEOUT;
}

static enum trial_result try_shape(struct diagnosis *diagnosis, struct correctness *result)
{
    struct runners *runners = diagnosis->runners;
    const struct entry *entry = &runners->check->lab->entries[diagnosis->entry];
    double work = problem_work(entry->problem, diagnosis->shape);
    struct instance *instance = diagnosis_new_instance(diagnosis, diagnosis->shape);
    bool right = true;
    progress_show("trying %s at %s", entry->name, shape_name(instance->shape).text);
    for (int call = 0; right && call < (work <= REPEATED_WORK ? 2 : 1); call++) {
        struct outcome outcome;
        if (call > 0)
            instance_renew(instance, &runners->rng);
        right = call_is_right(diagnosis, instance, &outcome);
        if (was_declined(diagnosis, &outcome)) {
            instance_free(instance);
            return try_shape(diagnosis, result);
        }
        if (was_cut_short(runners, &outcome)) {
            verdict_add_note(runners->check->verdict,
                             "Some of your code runs only at sizes such as %s. The checkers watched the "
                             "first %.0f seconds of that call.",
                             shape_name(instance->shape).text, runners->most_seconds);
            if (runners->check->backend == BACKEND_CPU)
                verdict_add_unchecked(runners->check->verdict, "the end of a large call");
            right = true;
            break;
        }
        if (!right && !check_has_failed(runners->check))
            explain_failure(diagnosis, instance, &outcome);
        if (!right && outcome.kind != OUTCOME_RETURNED)
            report(diagnosis, &outcome, result);
        counts_free(&outcome.counts);
    }
    bool is_telling = right && !attempt_is_needless(instance);
    instance_free(instance);
    return is_telling ? TRIAL_PASSED_TELLINGLY : right ? TRIAL_PASSED : TRIAL_FAILED;
}

/* With idle kernels, nothing but a launch that a GPU would refuse is the student's doing. */
static enum trial_result try_launches(struct diagnosis *diagnosis, struct correctness *result)
{
    struct instance *instance = instance_new_unsolved(
        diagnosis->check->lab->entries[diagnosis->entry].problem, diagnosis->shape, &diagnosis->runners->rng);
    struct outcome outcome;
    runners_call(diagnosis->runners, &diagnosis->key, diagnosis->entry, CALL_IDLE_KERNELS | CALL_IDLE_LIBRARY,
                 instance, &outcome);
    bool is_refused = outcome.kind == OUTCOME_STOPPED && CODE_OF(&outcome.finding) == CODE_BAD_LAUNCH;
    if (is_refused)
        report(diagnosis, &outcome, result);
    counts_free(&outcome.counts);
    instance_free(instance);
    return is_refused ? TRIAL_FAILED : TRIAL_PASSED;
}

static bool cannot_run(const struct check *check, const struct plan *plan)
{
    return check_is_unsupported(check) && plan->key.role != ROLE_FAST;
}

static bool should_stop(const struct check *check, const struct plan *plan, const struct correctness *result)
{
    return result->is_halted || check_has_fault(check) || cannot_run(check, plan) ||
           (plan->is_large && check_has_failed(check));
}

static void run_plan(struct runners *runners, const struct plan *plan, struct correctness *result)
{
    const struct check *check = runners->check;
    bool is_marked = plan->step > 0 && !check->lab->entries[plan->entry].optional;
    bool is_counted =
        is_marked && !plan->is_extra && !plan->launches_only; /* code that does nothing passes those */
    bool was_run = !should_stop(check, plan, result),
         right = was_run && runners->build->has_entry[plan->entry];
    for (const struct shape *shape = plan->shapes; shape_exists(*shape); shape++) {
        struct diagnosis diagnosis = diagnosis_of(runners, plan->entry, plan->key, *shape);
        diagnosis.step = plan->step;
        enum trial_result one =
            right ? (plan->launches_only ? try_launches : try_shape)(&diagnosis, result) : TRIAL_FAILED;
        right = one != TRIAL_FAILED;
        result->planned += is_counted;
        result->passed += is_counted && right;
        result->telling_passes += is_counted && one == TRIAL_PASSED_TELLINGLY;
    }
    result->entry_was_tried[plan->entry] |= was_run;
    result->entry_has_failed[plan->entry] |= was_run && !right;
    if (plan->step == 0)
        return;
    enum step_state *state = &result->steps[plan->step - 1];
    bool is_told = was_run && !cannot_run(check, plan);
    if (is_told && !right)
        *state = is_marked || check->settings->step ? STEP_FAILS : STEP_SKIPPED;
    if (!is_told || runners->build->programs[plan->key.role].recipe->is_stand_in)
        result->step_is_open[plan->step - 1] = true;
    if (right && *state == STEP_NOT_CHECKED)
        *state = STEP_HOLDS;
}

/* The next plan of the same kind that needs another runner; or NULL. */
static const struct plan *next_runner(const struct plans *plans, const struct plan *plan)
{
    for (const struct plan *next = plan + 1; next < plans->at + plans->count; next++)
        if (next->is_large == plan->is_large &&
            (next->key.role != plan->key.role || next->key.workers != plan->key.workers))
            return next;
    return NULL;
}

static struct correctness run_plans(struct runners *runners, bool large, struct correctness result)
{
    struct plans plans;
    const struct shape asked[2] = {runners->check->asked_shape};
    make_plans(runners, &plans, asked);
    for (const struct plan *plan = plans.at; plan < plans.at + plans.count; plan++) {
        if (plan->is_large != large)
            continue;
        const struct plan *next = next_runner(&plans, plan); /* it starts while this one works */
        if (!should_stop(runners->check, plan, &result))
            runners_get(runners, &plan->key);
        if (next && !should_stop(runners->check, next, &result))
            runners_get(runners, &next->key);
        run_plan(runners, plan, &result);
    }
    return result;
}

static void watch_shapes(struct runners *runners, int step, const struct group *large, enum role role,
                         const struct shape *shapes, struct correctness *result)
{
    struct runner_key key = {role, coverage_workers(runners->check->lab, large->entry)};
    if (runners_can_run(runners, role) && !check_has_failed(runners->check))
        run_plan(runners, &(struct plan){step, large->entry, key, shapes, .is_extra = true}, result);
}

/* A call that takes longer than PATH_SECONDS is cut short, and passes. */
static void watch_for_a_while(struct runners *runners, int step, const struct group *large, enum role role,
                              const struct shape *shapes, struct correctness *result)
{
    runners->most_seconds = PATH_SECONDS;
    watch_shapes(runners, step, large, role, shapes, result);
    runners->most_seconds = 0;
}

/* The checkers may be cut short, so only the fast build can tell whether a call that hung is endless. */
static void choose_paths(struct runners *runners, int step, const struct group *large, enum role role,
                         struct shape *shapes, struct correctness *result)
{
    for (bool has_hung = true; has_hung && !check_has_failed(runners->check);) {
        paths_choose_shapes(runners, large, role, shapes);
        const struct shape hung[2] = {runners->hung};
        has_hung = shape_exists(hung[0]);
        if (has_hung)
            watch_shapes(runners, step, large, ROLE_FAST, hung, result);
        runners->hung = (struct shape){{0}};
    }
}

/* A call that crashed while it was only followed is watched last. */
static void watch_paths_of(struct runners *runners, int step, const struct group *large,
                           struct correctness *result)
{
    static const enum role watched[] = {ROLE_CHECKED, ROLE_FAST, ROLE_RACES};
    const struct check *check = runners->check;
    for (int i = 0; i < COUNT_OF(watched) && !check_has_failed(check); i++) {
        struct shape shapes[MAX_PATH_SHAPES + 1];
        if (!runners_can_run(runners, watched[i]))
            continue;
        choose_paths(runners, step, large, watched[i], shapes, result);
        watch_for_a_while(runners, step, large, watched[i], shapes, result);
    }
    const struct shape crashed[2] = {coverage_first_crash(runners, large->entry)};
    if (shape_exists(crashed[0]))
        watch_for_a_while(runners, step, large, ROLE_CHECKED, crashed, result);
}

/* A whole call at a smaller shape explains a mistake better, so it comes first. */
static void spot_check(struct runners *runners, int step, const struct group *large,
                       struct correctness *result)
{
    const struct check *check = runners->check;
    struct spot_checks found = spot_checks_run(runners, large);
    if (found.wholes.count > 0)
        watch_for_a_while(runners, step, large, ROLE_CHECKED, found.wholes.shapes, result);
    if (found.outcome.kind == OUTCOME_RETURNED || check_has_failed(check) || check_is_unsupported(check))
        return;
    /* SIZE= cannot ask for a shape that is too large to emulate, but the usual run shows it again. */
    check_report(check, &found.outcome.finding,
                 check_fits_emulator(check, found.shape) ? &(struct trial){large->entry, found.shape, 1}
                                                         : NULL);
    if (found.outcome.kind == OUTCOME_STOPPED) {
        result->entry_has_failed[large->entry] = true;
        result->steps[step - 1] = STEP_FAILS;
    }
}

static void watch_large_paths(struct runners *runners, struct correctness *result)
{
    const struct lab *lab = runners->check->lab;
    for (int step = 1; step <= lab_step_count(lab); step++)
        for (const struct group *group = lab->steps[step - 1].groups; group->shapes; group++) {
            if (group->role != ROLE_FAST || !trials_want_step(runners->check, step) ||
                !runners->build->has_entry[group->entry])
                continue;
            struct shape lopsided[MAX_PATH_SHAPES + 1];
            paths_choose_lopsided(lab, group, lopsided);
            if (!lab->entries[group->entry].on_threads)
                watch_shapes(runners, step, group, ROLE_CHECKED, lopsided, result);
            if (runners_can_run(runners, ROLE_COVERAGE))
                watch_paths_of(runners, step, group, result);
            else if (spot_checks_can_run(runners, group->entry))
                spot_check(runners, step, group, result);
        }
}

struct correctness trials_run(struct runners *runners)
{
    const struct check *check = runners->check;
    bool was_unsupported = check_is_unsupported(check);
    struct correctness result = run_plans(runners, false, (struct correctness){0});
    watch_large_paths(runners, &result);
    if (!check_is_unsupported(check) || !runners_can_run(runners, ROLE_FAST) || check_has_failed(check))
        return result;
    if (!was_unsupported) /* it showed only at run time: start again on the real thing */
        result = run_plans(runners, false, (struct correctness){0});
    if (check->lab->platform->check_natively && !check_has_failed(check))
        check->lab->platform->check_natively(runners);
    return result;
}

struct correctness trials_run_large(struct runners *runners, struct correctness so_far)
{
    return run_plans(runners, true, so_far);
}
