/* Technique on one core, from simulated cache misses. */
#include "base/text.h"
#include "problems/product/techniques.h"
#include "runner/instruments/cache.h"

#include <math.h>

static double l1_misses(const struct tally *tally)
{
    return 100 * tally_per_multiply_add(tally, 0, "l1_misses");
}

static double l2_misses(const struct tally *tally)
{
    return 100 * tally_per_multiply_add(tally, 0, "l2_misses");
}

static void explain_order(const struct tally *tally, double misses, struct finding *finding)
{
    finding->line = tally_worst_line(tally, 0, "l1_misses");
    TEXT_SET(finding->message, "every 100 multiply-adds miss the first-level cache %.0f times", misses);
    TEXT_SET(finding->evidence,
             "A miss brings in a line of 16 floats. Using all 16 would make that about 6.");
}

static void explain_blocking(const struct tally *tally, double misses, struct finding *finding)
{
    finding->line = tally_worst_line(tally, 0, "l2_misses");
    TEXT_SET(finding->message, "every 100 multiply-adds miss the second-level cache %.1f times", misses);
    TEXT_SET(finding->evidence,
             "The modelled cache holds %d kB. Data is pushed out of it before it is used again.",
             CACHE_L2_BYTES >> 10);
}

/* Walking along rows misses once in 16, which is 6.25. */
const struct technique technique_loop_order = {
    "L1 misses for 100 multiply-adds", l1_misses, 10, 50, "cache-unfriendly", explain_order};
const struct technique technique_blocking = {
    "L2 misses for 100 multiply-adds", l2_misses, 1.2, 6, "not-blocked", explain_blocking};

enum lack technique_lacks_locality(const struct tally *tally, struct finding *finding)
{
    if (l1_misses(tally) < technique_loop_order.none)
        return LACK_NONE;
    /* The plain loop is this lab's first task, so it is no error. */
    *finding = (struct finding){.severity = SEVERITY_WARNING, .code = "cache-unfriendly"};
    explain_order(tally, l1_misses(tally), finding);
    return LACK_TECHNIQUE;
}

/* A block kept for later calls is allocated once. So the count is of a call that repeats an earlier one. */
static double leaked(const struct tally *tally)
{
    return fmax(counts_total(&tally->repeated, "bytes_not_freed"), 0);
}

static void explain_leak(const struct tally *tally, double bytes, struct finding *finding)
{
    finding->line = counts_worst_line(&tally->repeated, "bytes_not_freed", NULL);
    TEXT_SET(finding->message, "memory allocated here is never freed: %.0f bytes in each small call", bytes);
}

const struct technique technique_leak = {"bytes leaked", leaked, 0, 1, "leak", explain_leak};

void technique_illustrate_cache(const struct tally *tally, struct verdict *verdict)
{
    for (int run = 0; run < MAX_COUNT_RUNS; run++)
        if (tally_total(tally, run, "l2_misses") > 0)
            verdict->roofline.intensity = 2 / (CACHE_LINE * tally_per_multiply_add(tally, run, "l2_misses"));
    TEXT_SET(verdict->roofline.memory, "bytes from beyond a simulated L2 cache");
}
