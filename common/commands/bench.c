/* `make bench`: a lab's reference solutions beside the yardstick, taking turns, with every result checked. */
#include "base/files.h"
#include "commands/commands.h"
#include "judge/contest.h"
#include "judge/peak.h"
#include "judge/queue.h"
#include "judge/runners.h"
#include "judge/toolchain.h"
#include "report/progress.h"
#include "report/terminal.h"

#include <stdio.h>
#include <stdlib.h>

#define SECONDS_A_SHAPE 3.0
enum { FEWEST_ROUNDS = 7 };

static double spread_of(const struct contender *contender)
{
    return 50 * (contender_quantile(contender, 0.75) - contender_quantile(contender, 0.25)) /
           contender_quantile(contender, 0.5);
}

/* Prints a row, and returns the solution's share of the yardstick's speed; 0 if a call failed. */
static double bench_shape(struct check *check, struct contender *pair, struct shape shape, double peak)
{
    progress_show("timing %s", shape_name(shape).text);
    struct instance *instance = instance_new(lab_problem(check->lab), shape, &check->rng);
    struct contest contest = {instance, pair, 2, SECONDS_A_SHAPE, FEWEST_ROUNDS, 0};
    bool ran = contest_run(check, &contest);
    double gigaflops = 1e-9 * instance->problem->flops(shape);
    instance_free(instance);
    progress_clear();
    if (!ran)
        return 0;
    double own = gigaflops / contender_quantile(&pair[0], 0.5),
           peer = gigaflops / contender_quantile(&pair[1], 0.5);
    printf("  %-16s %9.1f %5.1f%% %7.0f%% %11.1f %5.1f%% %7.2fx%s\n", shape_name(shape).text, own,
           spread_of(&pair[0]), 100 * own / peak, peer, spread_of(&pair[1]), own / peer,
           contest.cores_available < 0.9 * check->workers ? "  (the machine was busy)" : "");
    return own / peer;
}

static double bench_solution(struct check *check)
{
    const struct timing *timing = &check->lab->timing;
    struct contender pair[] = {
        {runners_open(check, &(struct runner_key){ROLE_FAST, check->workers, false}),
         timing->entry,
         true,
         check->workers,
         0,
         {0}},
        {runners_open_yardstick(check, &timing->yardstick, check->workers), timing->entry, false, 0, 0, {0}},
    };
    struct outcome outcome;
    double headline = 0;
    if (session_greet(pair[1].session, &outcome)) {
        spawn_pause(&pair[1].session->child, true);
        double peak = check->gpu.gpu_arch ? check->gpu.peak_gflops : check->workers * peak_gflops_a_core();
        printf("%s on %s; peak %.0f GFLOP/s.\nPeer: %s\n", check->verdict->source, check->verdict->machine,
               peak, pair[1].session->peers[0].hello.library);
        printf("Medians in GFLOP/s, with half the interquartile range. The last line gives the first row.\n");
        printf("  %-16s %9s %6s %8s %11s %6s %8s\n", "shape", "solution", "+-", "of peak",
               timing->yardstick.name, "+-", "ratio");
        const struct shape *shapes =
            check->asked_shape.dims[0] ? SHAPES(check->asked_shape) : timing->bench_shapes;
        for (int i = 0; shapes[i].dims[0] && !check_has_failed(check); i++) {
            double ratio = bench_shape(check, pair, shapes[i], peak);
            headline = i == 0 ? ratio : headline;
        }
        printf("\n");
    } else {
        check_report_outcome(check, &outcome, timing->shape, 0);
    }
    session_close(pair[0].session);
    session_close(pair[1].session);
    return headline;
}

static int bench(const struct lab *lab, const struct settings *settings, struct text *closing)
{
    struct check *check = must_alloc(sizeof *check);
    struct verdict *verdict = must_alloc(sizeof *verdict);
    *check = (struct check){.lab = lab, .settings = settings, .verdict = verdict, .for_bench = true};
    if (check_open(check) && toolchain_build(check)) {
        queue_wait_for_turn(check->workers);
        double ratio = bench_solution(check);
        queue_leave();
        if (!check_has_failed(check))
            text_printf(closing, "%s %s: %.2fx %s\n", lab->name,
                        settings->solution ? settings->solution : settings->source, ratio,
                        lab->timing.yardstick.name);
    }
    check_close(check);
    if (verdict_has_error(verdict))
        terminal_print_finding(verdict, verdict->findings);
    if (verdict->status == VERDICT_FAULT)
        fprintf(stderr, "Cannot benchmark: %s\n", verdict->reason);
    int status = command_exit_status(verdict);
    free(verdict);
    free(check);
    return status;
}

int command_bench(const struct lab *lab, struct settings *settings)
{
    static const char *const solutions[] = {"model", "fast", "tensor"};
    struct text closing = {0};
    bool is_chosen = settings->solution || settings->source;
    int status = is_chosen ? bench(lab, settings, &closing) : EXIT_RIGHT;
    for (int i = 0; !is_chosen && i < COUNT_OF(solutions) && status == EXIT_RIGHT; i++) {
        char path[PATH_MAX];
        TEXT_SET(path, "%s/%s", workspace_kit_folder(), lab_solution_path(lab, solutions[i]).text);
        settings->solution = solutions[i];
        if (i == 0 || files_exist(path))
            status = bench(lab, settings, &closing);
    }
    printf("%s", text_string(&closing));
    text_free(&closing);
    return status;
}
