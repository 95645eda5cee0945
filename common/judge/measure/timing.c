/* Speed: the marked rounds beside the yardstick, and the figures that explain them. */
#include "judge/measure/timing.h"

#include "base/machine.h"
#include "base/progress.h"
#include "judge/build/yardstick.h"
#include "judge/measure/hot_loop.h"
#include "judge/measure/peak.h"
#include "judge/measure/queue.h"
#include "judge/measure/rounds.h"
#include "judge/measure/shared_figure.h"
#include "judge/measure/summary.h"

#include <string.h>

enum { ATTEMPTS = 3, FEWEST_ROUNDS = 5, FEWEST_ROUNDS_IN_A_CLASS = 3, STUDENT = 0, YARDSTICK = 1 };
#define MARKED_SECONDS 0.8
#define MARKED_SECONDS_IN_A_CLASS 0.4 /* its machine is quiet, and timed runs go one at a time */
#define MOST_GFLOPS_A_CORE 1000.0     /* several times what any core can do in FP32 */
#define MOST_OVER_GPU_PEAK 20.0       /* tensor cores pass the FP32 peak, but not by this */

/* The stage while it runs. */
struct timer {
    const struct check *check;
    struct runners *runners;
    const struct stopwatch *stopwatch;
    struct instance *instance;
    double work;
    int yardstick_threads;
    double yardstick_seconds;
    bool is_noisy;
    struct hot_loop hot_loop;
    struct timing_result result;
};

bool timing_is_wanted(const struct runners *runners)
{
    const struct check *check = runners->check;
    const struct settings *settings = check->settings;
    return !check_has_failed(check) && !settings->quick && check->marks_speed &&
           runners_can_run(runners, ROLE_FAST) &&
           (!settings->step || check->lab->steps[settings->step - 1].is_speed);
}

void timing_add_scaling(struct scaling *scaling, int workers, double seconds)
{
    if (scaling->count == MAX_SCALING)
        return;
    double speedup = scaling->count ? scaling->rows[0].seconds / seconds : 1;
    scaling->rows[scaling->count++] =
        (struct scaling_row){workers, seconds, speedup, speedup / workers,
                             workers > 1 ? (workers / speedup - 1) / (workers - 1) : 0};
}

void timing_add_row(struct speed *speed, bool is_yours, double seconds, struct phrase label)
{
    struct time_row *row = &speed->times[speed->time_count++];
    *row = (struct time_row){"", seconds, speed->gflops * speed->seconds / seconds, is_yours};
    TEXT_SET(row->label, "%s", label.text);
}

void timing_use_target_time(struct speed *speed, double usual_target, double seconds)
{
    double wanted = seconds * usual_target / speed->target;
    speed->ratio = usual_target * seconds / speed->seconds;
    timing_add_row(speed, false, wanted, phrase_of("the target"));
    TEXT_SET(speed->yardstick, "the target's scale");
    TEXT_SET(speed->summary, "Yours runs at %.2gx the speed that earns all the speed points.",
             wanted / speed->seconds);
}

/* Such as "yours, 2 threads". */
static struct phrase label_of(const char *name, int workers, const char *worker)
{
    return *worker ? phrase_of("%s, %d %s%s", name, workers, worker, text_plural(workers))
                   : phrase_of("%s", name);
}

static bool is_noisy(const struct check *check, const struct rounds *rounds)
{
    const struct timed *yardstick = &rounds->programs[YARDSTICK];
    int needed = rounds->programs[STUDENT].session->remote ? 1 : check->workers;
    /* Another user of the GPU shows in no count of cores, but in the yardstick's times. */
    bool gpu_is_shared = check->gpu.gpu_arch && !yardstick->yardstick->is_serial && yardstick->count >= 5 &&
                         rounds_quantile(yardstick, 0.5) > 1.5 * rounds_quantile(yardstick, 0) + 1e-4;
    return gpu_is_shared || (needed <= machine_cores() && rounds->cores_available < 0.95 * needed - 0.15);
}

static void settle(struct timer *timer, const struct timed *programs)
{
    const struct check *check = timer->check;
    struct speed *speed = &timer->result.speed;
    speed->seconds = rounds_quantile(&programs[STUDENT], 0);
    speed->gflops = 1e-9 * timer->work / speed->seconds;
    timer->yardstick_seconds = rounds_quantile(&programs[YARDSTICK], 0);
    /* A yardstick that ran on fewer cores is credited with as many as the student had. */
    speed->ratio = timer->yardstick_seconds / speed->seconds * timer->yardstick_threads / check->workers;

    double most = check->gpu.gpu_arch ? MOST_OVER_GPU_PEAK * check->gpu.peak_gflops
                                      : MOST_GFLOPS_A_CORE * check->workers;
    if (speed->gflops > most) {
        struct finding finding = finding_error(
            CODE_IMPOSSIBLE_TIME, "the call returned at %.0f %s, faster than this hardware can compute",
            speed->gflops, *speed->rate_unit ? speed->rate_unit : "GFLOP/s");
        check_report(check, &finding, NULL);
    }
}

/* False if a call failed. */
static bool run_until_quiet(struct timer *timer, struct timed *programs)
{
    const struct check *check = timer->check;
    struct rounds rounds = {timer->stopwatch, timer->instance, programs, 2, MARKED_SECONDS, FEWEST_ROUNDS};
    if (check->settings->strict_queue) {
        rounds.seconds = MARKED_SECONDS_IN_A_CLASS;
        rounds.fewest_rounds = check->gpu.gpu_arch ? FEWEST_ROUNDS : FEWEST_ROUNDS_IN_A_CLASS;
    }
    bool noisy = true;
    for (int attempt = 0; noisy && attempt < ATTEMPTS; attempt++) {
        progress_show(attempt ? "the machine is busy: timing again" : "timing");
        timer->stopwatch->sleep(0.5 * attempt);
        if (!rounds_run(timer->runners, &rounds))
            return false;
        noisy = is_noisy(check, &rounds);
    }
    const struct session *own = programs[STUDENT].session;
    if (noisy)
        TEXT_SET(timer->result.excuse, "machine too noisy");
    if (own->remote ? session_is_oversubscribed(own) : check->workers > machine_cores())
        TEXT_SET(timer->result.excuse, "there are more %ss than cores", timer->result.speed.worker_name);
    timer->is_noisy = noisy;
    return true;
}

/* The rounds that are marked. False if they gave no time. */
static bool time_beside_yardstick(struct timer *timer)
{
    const struct check *check = timer->check;
    const struct timing *timing = &check->lab->timing;
    struct session *own = runners_open(timer->runners, &(struct runner_key){ROLE_FAST, check->workers});
    struct yardstick_runner peer;
    timer->yardstick_threads =
        timing->yardstick.is_serial || (own->remote && !timing->yardstick.has_ranks) ? 1 : check->workers;
    yardstick_start(&peer, check, &timing->yardstick, timer->yardstick_threads);
    struct timed programs[] = {[STUDENT] = {own, timing->entry, NULL, check->workers},
                               [YARDSTICK] = {peer.session, peer.entry, &timing->yardstick}};
    bool has_times = peer.session && run_until_quiet(timer, programs);
    if (has_times)
        settle(timer, programs);
    if (has_times && !check_has_failed(check))
        timer->hot_loop = hot_loop_find(timer->runners, own, timer->instance, timer->result.speed.seconds);
    session_close(own);
    yardstick_stop(&peer);
    return has_times && !check_has_failed(check);
}

/* The best of a few calls, for a figure that is not marked. 0 if a call failed. */
static double time_alone(const struct timer *timer, struct timed timed, struct instance *instance,
                         double seconds)
{
    struct rounds rounds = {timer->stopwatch, instance, &timed, 1, seconds, 1};
    return timed.session && rounds_run(timer->runners, &rounds) ? rounds_quantile(&timed, 0) : 0;
}

static double time_student(const struct timer *timer, int entry, int workers)
{
    progress_show("timing on %d", workers);
    struct session *session = runners_open(timer->runners, &(struct runner_key){ROLE_FAST, workers});
    double seconds = time_alone(timer, (struct timed){session, entry, NULL, workers}, timer->instance,
                                timer->check->settings->strict_queue ? 0.1 : 0.15);
    session_close(session);
    return seconds;
}

static void time_scaling(struct timer *timer)
{
    const struct check *check = timer->check;
    struct speed *speed = &timer->result.speed;
    for (int workers = 1; workers < check->workers && speed->scaling.count < MAX_SCALING - 1; workers *= 2) {
        if (speed->seconds * check->workers / workers > 5) {
            verdict_add_note(check->verdict,
                             "The scaling table was left out: it would take too long at this speed.");
            return;
        }
        double seconds = time_student(timer, check->lab->timing.entry, workers);
        if (seconds == 0)
            return;
        timing_add_scaling(&speed->scaling, workers, seconds);
    }
    timing_add_scaling(&speed->scaling, check->workers, speed->seconds);
}

double timing_plain_loop(struct runners *runners, const struct stopwatch *stopwatch, struct shape shape)
{
    const struct timer timer = {runners->check, runners, stopwatch};
    const struct timing *timing = &timer.check->lab->timing;
    const struct problem *problem = lab_problem(timer.check->lab);
    struct phrase figure = phrase_of("plain.%s", shape_name(shape).text);
    double known = shared_figure(timer.check, figure.text);
    if (!timing->plain.program || known > 0)
        return known;
    struct instance *part = instance_new(problem, timing->plain_part(shape), &runners->rng);
    struct yardstick_runner plain;
    yardstick_start(&plain, timer.check, &timing->plain, 1);
    double seconds =
        time_alone(&timer, (struct timed){plain.session, plain.entry, &timing->plain}, part, 0.1);
    seconds *= problem_work(problem, shape) / problem_work(problem, part->shape);
    yardstick_stop(&plain);
    instance_free(part);
    return shared_figure_keep(timer.check, figure.text, seconds);
}

static void explain(struct timer *timer)
{
    const struct check *check = timer->check;
    const struct timing *timing = &check->lab->timing;
    struct speed *speed = &timer->result.speed;
    double plain = timing_plain_loop(timer->runners, timer->stopwatch, timer->instance->shape);
    if (*speed->worker_name && !timer->is_noisy)
        time_scaling(timer);
    double copying =
        timing->with_copies ? time_student(timer, (int)(timing->with_copies - check->lab->entries), 1) : 0;
    if (check_has_failed(check))
        return;

    bool is_kernel = check->gpu.gpu_arch && check->lab->entries[timing->entry].on_device;
    const char *worker = speed->worker_name;
    speed->over_plain = plain / speed->seconds;
    if (plain > 0)
        timing_add_row(speed, false, plain, phrase_of("%s", timing->plain.name));
    if (speed->scaling.count > 1)
        timing_add_row(speed, true, speed->scaling.rows[0].seconds, label_of("yours", 1, worker));
    if (copying > 0)
        timing_add_row(speed, true, copying, phrase_of("yours, with allocation and copies"));
    timing_add_row(speed, true, speed->seconds,
                   label_of(is_kernel ? "yours, kernel alone" : "yours", check->workers, worker));
    timing_add_row(
        speed, false, timer->yardstick_seconds,
        label_of(timing->yardstick.name, timer->yardstick_threads,
                 *worker && !timing->yardstick.has_ranks ? worker_kinds[WORKERS_THREADS].name : worker));
    summary_write(speed, copying, check->workers / timer->yardstick_threads);
    if (timing->yardstick.is_serial && lab_has_target_time(check->lab, check->card.name) &&
        strcasestr(check->gpu.description,
                   check->card.name)) /* the host's clock sees the wait for the GPU too */
        timing_use_target_time(speed, timing->target,
                               lab_target_time(check->lab, check->card.name) + 1e-6 * check->card.wait_us);
    hot_loop_explain(check, &timer->hot_loop, speed);
    if (timer->is_noisy)
        TEXT_ADD(speed->summary, "\nOther programs were using the machine, so these times are not marked.");
    if (!check->lab->is_on_ladder)
        return;
    timer->result.peak_gflops = check->gpu.gpu_arch
                                    ? check->gpu.peak_gflops
                                    : check->workers * shared_figure_or(check, "gflops", peak_gflops_a_core);
    timer->result.peak_gbytes = check->gpu.gpu_arch
                                    ? check->gpu.peak_gbytes
                                    : check->workers * shared_figure_or(check, "gbytes", peak_gbytes_a_core);
}

struct instance *timing_new_instance(struct runners *runners)
{
    const struct check *check = runners->check;
    if (!check->settings->seed)
        runners->rng.state = rng_secret();
    return instance_new(lab_problem(check->lab), check_timed_shape(check), &runners->rng);
}

struct timing_result timing_begin(const struct check *check, struct shape shape)
{
    const struct timing *timing = &check->lab->timing;
    const struct problem *problem = lab_problem(check->lab);
    struct timing_result result = {0};
    struct speed *speed = &result.speed;
    speed->workers = check->workers;
    speed->target = check->settings->target ? check->settings->target : timing->target;
    TEXT_SET(speed->worker_name, "%s",
             check->lab->platform->worker_name ? check->lab->platform->worker_name : "");
    TEXT_SET(speed->yardstick, "%s", timing->yardstick.name);
    if (problem->unit)
        TEXT_SET(speed->rate_unit, "G %s/s", problem->unit);
    if (!shape_equal(shape, timing->shape))
        TEXT_SET(result.excuse, "speed is marked at %s only", shape_name(timing->shape).text);
    return result;
}

struct timing_result timing_measure(struct runners *runners, const struct stopwatch *stopwatch)
{
    const struct check *check = runners->check;
    struct timer timer = {check, runners, stopwatch, timing_new_instance(runners)};
    struct speed *speed = &timer.result.speed;
    timer.work = problem_work(timer.instance->problem, timer.instance->shape);
    timer.result = timing_begin(check, timer.instance->shape);
    queue_wait_for_turn(check->workers);
    if (time_beside_yardstick(&timer))
        explain(&timer);
    if (speed->time_count > 0)
        TEXT_SET(speed->size, "%s", shape_name(timer.instance->shape).text);
    timer.result.is_marked = speed->time_count > 0 && !*timer.result.excuse;
    instance_free(timer.instance);
    return timer.result;
}
