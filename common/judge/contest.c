/* Programs take turns on the same inputs. */
#include "judge/contest.h"

#include "base/clock.h"
#include "base/family.h"
#include "base/machine.h"
#include "judge/inquiry.h"
#include "judge/runners.h"

#include <stdlib.h>
#include <unistd.h>

#define SLOW_SECONDS 1.5 /* a contest that has run this far over its time ends after the round */

static bool take_turn(struct check *check, struct contender *contender, struct instance *instance)
{
    bool is_marked = contender->is_students && !check->for_bench;
    struct call call =
        runners_request(check, contender->entry, CALL_TIMED | (is_marked ? 0 : CALL_REHEARSED));
    struct outcome outcome;
    spawn_pause(&contender->session->child, false);
    if (contender->is_students) {
        runners_call_on(check, contender->session, ROLE_FAST, &call, instance, &outcome);
    } else {
        call.entry = 0;
        call.flags = contender->session->peers[0].hello.gpu_arch ? call.flags : CALL_TIMED;
        session_call(contender->session, &call, instance, 600, &outcome);
    }
    spawn_pause(&contender->session->child, !contender->session->remote);
    counts_free(&outcome.counts);
    contender->seconds[contender->count++] = outcome.seconds;
    if (outcome.kind == OUTCOME_RETURNED && instance_count_wrong(instance) == 0)
        return true;
    if (!contender->is_students)
        return check_fault(check, "the yardstick %s failed: %s.", contender->session->program,
                           outcome.kind == OUTCOME_RETURNED ? "its result is wrong"
                                                            : outcome.finding.message);
    struct inquiry inquiry = {
        check, contender->entry, {ROLE_FAST, contender->workers, false}, instance->shape};
    inquiry_explain(&inquiry, instance, &outcome);
    check_report_outcome(check, &outcome, inquiry.shape, contender->workers);
    return false;
}

static int by_value(const void *one, const void *other)
{
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

static bool greet_all(struct check *check, struct contest *contest)
{
    for (struct contender *one = contest->contenders; one < contest->contenders + contest->contender_count;
         one++) {
        struct outcome outcome;
        one->count = 0;
        if (!session_greet(one->session, &outcome)) {
            check_report_outcome(check, &outcome, contest->instance->shape, one->workers);
            return false;
        }
        spawn_pause(&one->session->child, !one->session->remote);
    }
    return true;
}

bool contest_run(struct check *check, struct contest *contest)
{
    if (!greet_all(check, contest))
        return false;
    struct machine_load before = machine_load();
    double own_before = family_use(getpid()).cpu_seconds, spent = 0;
    for (int round = 0; round < MAX_ROUNDS && (round < contest->fewest_rounds || spent < contest->seconds);
         round++) {
        if (round > 0 && spent > contest->seconds + SLOW_SECONDS && !check->for_bench)
            break;
        instance_renew(contest->instance, &check->rng);
        for (int i = 0; i < contest->contender_count; i++)
            if (!take_turn(check, &contest->contenders[i], contest->instance))
                return false;
        spent = clock_now() - before.at;
    }
    /* What nobody used, and what we did. The student's own sleeping or spinning changes neither's sum. */
    double own = family_use(getpid()).cpu_seconds - own_before;
    struct machine_load after = machine_load();
    contest->cores_available = machine_free_cores(before, after) + own / (after.at - before.at);
    for (int i = 0; i < contest->contender_count; i++)
        qsort(contest->contenders[i].seconds, (size_t)contest->contenders[i].count, sizeof(double), by_value);
    return true;
}

double contender_quantile(const struct contender *contender, double share)
{
    return contender->seconds[(int)(share * (contender->count - 1) + 0.5)];
}
