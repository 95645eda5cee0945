/* Technique on several threads or ranks: how the work is shared out, and what the sharing costs. */
#include "base/text.h"
#include "problems/product/techniques.h"

#include <math.h>
#include <string.h>

enum { SMALL, ALONE, WIDE, LARGE, MOST_WORKERS = 256 };
#define NOT_PARALLEL 1.1 /* a speed-up on four ideal cores below this is none */

static double of_worker(const struct tally *tally, int run, const char *prefix, int worker)
{
    char name[40];
    TEXT_SET(name, "%s_%d", prefix, worker);
    return tally_total(tally, run, name);
}

/* True if work is dealt out to whoever asks: by a master rank, or as many tasks. Real timing, or the whims of
 * a task queue, then decide who does what. */
static bool is_dealt(const struct tally *tally, int run)
{
    return tally_total(tally, run, "wildcard_receives") > 2 * tally->runs[run].workers ||
           tally_total(tally, run, "tasks") > 8 * tally->runs[run].workers;
}

/* How long the ideal machine takes. Dealt work counts as offered evenly to every worker that took some. */
static double span_of(const struct tally *tally, int run)
{
    double longest = 0, busy = 0, total = tally_total(tally, run, "work");
    for (int worker = 0; worker < tally->runs[run].workers; worker++) {
        longest = fmax(longest, of_worker(tally, run, "span", worker));
        busy += of_worker(tally, run, "work", worker) > 0.02 * total;
    }
    if (is_dealt(tally, run) && longest < total / NOT_PARALLEL)
        longest = fmin(longest, total / busy);
    return fmax(longest, tally_total(tally, run, "work_under_one_lock"));
}

/* How many times over the workers do the job. Never under 1, so that slowing the lone run gains nothing. */
static double repetition(const struct tally *tally)
{
    return fmax(1, tally_total(tally, SMALL, "work") / fmax(1, tally_total(tally, ALONE, "work")));
}

static double speedup_in(const struct tally *tally, int run)
{
    double ideal = tally_total(tally, run, "work") / fmax(1, span_of(tally, run));
    if (run == SMALL || repetition(tally) > 1.5) /* a little repeated copying fades at a large size */
        ideal /= repetition(tally);
    return round(10 * fmin(ideal, tally->runs[run].workers)) / 10;
}

static int deciding_run(const struct tally *tally)
{
    int best = SMALL;
    for (int run = WIDE; run <= LARGE; run++)
        best = speedup_in(tally, run) > speedup_in(tally, best) ? run : best;
    return best;
}

static double speedup(const struct tally *tally)
{
    return speedup_in(tally, deciding_run(tally));
}

bool technique_wants_wide_run(const struct tally *tally)
{
    bool size_is_no_cure =
        tally_total(tally, SMALL, "parallel_regions") > 1000 || tally_total(tally, SMALL, "locks") > 1e5 ||
        tally_total(tally, SMALL, "work_under_one_lock") > 0.5 * tally_total(tally, SMALL, "work");
    return speedup(tally) < technique_balance.goal && repetition(tally) < 2 && !size_is_no_cure;
}

bool technique_wants_large_run(const struct tally *tally)
{
    return technique_wants_wide_run(tally) && speedup(tally) < NOT_PARALLEL;
}

bool technique_wants_roofline(const struct tally *tally)
{
    return tally->will_be_timed && speedup(tally) >= NOT_PARALLEL && tally_total(tally, SMALL, "locks") < 1e5;
}

static void show_shares(const struct tally *tally, struct finding *finding)
{
    int run = deciding_run(tally);
    TEXT_ADD(finding->evidence, "Shares of the work at %s:", shape_name(tally->runs[run].shape).text);
    for (int worker = 0; worker < tally->runs[run].workers; worker++)
        TEXT_ADD(finding->evidence, "%s %.0f%%", worker ? "," : "",
                 100 * of_worker(tally, run, "work", worker) / fmax(1, tally_total(tally, run, "work")));
    TEXT_ADD(finding->evidence, ".\n");
    double total = tally_total(tally, run, "work"), most = 0;
    for (int worker = 0; worker < tally->runs[run].workers; worker++)
        most = fmax(most, of_worker(tally, run, "work", worker));
    if (span_of(tally, run) > 1.2 * most)
        TEXT_ADD(finding->evidence,
                 "But they spend much of the time waiting for one another, at locks or barriers.\n");
    if (of_worker(tally, run, "work", 0) < 0.02 * total)
        TEXT_ADD(finding->evidence, "A %s that only hands out work leaves its core idle.\n",
                 tally->worker_name);
}

static void explain_balance(const struct tally *tally, double value, struct finding *finding)
{
    TEXT_SET(finding->message, "four ideal cores would run this only %.1f times as fast as one", value);
    show_shares(tally, finding);
    if (repetition(tally) > 1.1)
        TEXT_ADD(finding->evidence, "Together the four do %.1f times the work of one alone.\n",
                 repetition(tally));
}

const struct technique technique_balance = {
    "speed-up on four ideal cores", speedup, 3.4, NOT_PARALLEL, "imbalance", explain_balance};

enum lack technique_lacks_sharing(const struct tally *tally, struct finding *finding)
{
    bool was_cut_short = !tally->is_right && fmin(tally_per_multiply_add(tally, SMALL, "work"),
                                                  tally_per_multiply_add(tally, ALONE, "work")) < 1.5;
    bool repeats = repetition(tally) > 3;
    if ((speedup(tally) >= NOT_PARALLEL && !repeats) || was_cut_short)
        return LACK_NONE;
    int run = deciding_run(tally);
    double most = 0;
    for (int worker = 0; worker < MOST_WORKERS; worker++)
        most = fmax(most, of_worker(tally, run, "work", worker));
    *finding = (struct finding){.severity = SEVERITY_ERROR, .code = "not-parallel"};
    if (repeats)
        TEXT_SET(finding->message, "every %s repeats the whole product", tally->worker_name);
    else if (most >= 0.7 * tally_total(tally, run, "work"))
        TEXT_SET(finding->message, "one %s does all the work", tally->worker_name);
    else
        TEXT_SET(finding->message, "the %ss work one at a time", tally->worker_name);
    if (repeats)
        TEXT_SET(finding->evidence, "Together four do %.1f times the work of one alone.", repetition(tally));
    else
        show_shares(tally, finding);
    if (!repeats && !strcmp(tally->worker_name, "thread") &&
        tally_total(tally, SMALL, "parallel_regions") == 0)
        TEXT_SET(finding->hint, "no team of threads is ever started. Which directive starts one?");
    return repeats ? LACK_BY_REPEATING : LACK_TECHNIQUE;
}

/* ---- OpenMP's costs ---- */

static double locks(const struct tally *tally)
{
    return 1000 * tally_per_multiply_add(tally, SMALL, "locks");
}

static void explain_locks(const struct tally *tally, double value, struct finding *finding)
{
    (void)value;
    finding->line = tally_worst_line(tally, SMALL, "locks");
    TEXT_SET(finding->message, "a lock or an atomic update is used %.0f times in one small product",
             tally_total(tally, SMALL, "locks"));
}

const struct technique technique_locks = {
    "locks and atomics for 1000 multiply-adds", locks, 1, 30, "lock-in-loop", explain_locks};

static double regions(const struct tally *tally)
{
    return tally_total(tally, SMALL, "parallel_regions");
}

static void explain_regions(const struct tally *tally, double value, struct finding *finding)
{
    finding->line = tally_worst_line(tally, SMALL, "parallel_regions");
    TEXT_SET(finding->message, "a team of threads is started %.0f times in one small product", value);
}

const struct technique technique_regions = {
    "parallel regions in a call", regions, 64, 512, "many-regions", explain_regions};

/* ---- MPI's costs ---- */

/* With four ranks sharing evenly, each of the three others must get at least half of A and half of B (the
 * best of the three ways to cut C in four), and return its quarter of C. */
static double least_bytes(struct shape shape)
{
    double m = shape.dims[0], n = shape.dims[1], k = shape.dims[2];
    return 3 * sizeof(float) * (k * fmin((m + n) / 2, fmin(m / 4 + n, m + n / 4)) + m * n / 4);
}

static double traffic(const struct tally *tally)
{
    return tally_total(tally, SMALL, "bytes_sent") / least_bytes(tally->runs[SMALL].shape);
}

static void explain_traffic(const struct tally *tally, double value, struct finding *finding)
{
    finding->line = tally_worst_line(tally, SMALL, "bytes_sent");
    TEXT_SET(finding->message,
             "the ranks send %.1f times the bytes that the job needs; this line sends the most", value);
}

const struct technique technique_traffic = {
    "bytes sent, over the least needed", traffic, 1.45, 2.3, "needless-traffic", explain_traffic};

static double messages(const struct tally *tally)
{
    return tally_total(tally, SMALL, "messages");
}

static void explain_messages(const struct tally *tally, double value, struct finding *finding)
{
    finding->line = tally_worst_line(tally, SMALL, "messages");
    TEXT_SET(finding->message, "four ranks send %.0f messages in one small product", value);
}

const struct technique technique_messages = {"messages in a call", messages,        120, 600,
                                             "many-messages",      explain_messages};

void technique_illustrate_traffic(const struct tally *tally, struct verdict *verdict)
{
    struct traffic *table = &verdict->traffic;
    technique_illustrate_cache(tally, verdict);
    TEXT_SET(table->size, "%s", shape_name(tally->runs[SMALL].shape).text);
    table->least = least_bytes(tally->runs[SMALL].shape);
    for (int from = 0; from < TRAFFIC_RANKS; from++)
        for (int to = 0; to < TRAFFIC_RANKS; to++) {
            char name[40];
            TEXT_SET(name, "bytes_%d_to_%d", from, to);
            table->bytes[from][to] = tally_total(tally, SMALL, name);
        }
}
