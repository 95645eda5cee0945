/* Lab 6's technique, from the emulator's counts of cuBLAS calls. */
#include "base/text.h"
#include "batches.h"

#include <math.h>

/* Only calls of the `kind` that the step is about earn anything. */
static double matrices_a_call(const struct tally *tally, int run, const char *kind)
{
    if (tally_total(tally, run, kind) == 0)
        return 0;
    return tally_total(tally, run, "library_matrices") / tally_total(tally, run, "library_calls");
}

static void explain_calls(const struct tally *tally, int run, const char *wanted, struct finding *finding)
{
    double calls = tally_total(tally, run, "library_calls");
    finding->line = tally_worst_line(tally, run, "library_calls");
    if (tally_total(tally, run, "library_matrices") < BATCHES_COUNTED * calls) {
        TEXT_SET(finding->message, "a batch of %d matrices takes %.0f calls of cuBLAS", BATCHES_COUNTED,
                 calls);
        return;
    }
    TEXT_SET(finding->code, "step-not-done");
    TEXT_SET(finding->message, "this call does the whole batch, but the step asks for %s", wanted);
}

#define CALLS(name, run, title, kind, wanted)                                                    \
    static double measure_##name(const struct tally *tally)                                      \
    {                                                                                            \
        return matrices_a_call(tally, run, kind);                                                \
    }                                                                                            \
    static void explain_##name(const struct tally *tally, double value, struct finding *finding) \
    {                                                                                            \
        (void)value;                                                                             \
        explain_calls(tally, run, wanted, finding);                                              \
    }                                                                                            \
    const struct technique name = {title, measure_##name, BATCHES_COUNTED, 1, "unbatched", explain_##name};

CALLS(batches_real_calls, REAL_BATCH, "real products in each call that takes pointers", "pointer_array_calls",
      "arrays of pointers")
CALLS(batches_complex_calls, COMPLEX_BATCH, "complex products in each call that takes pointers",
      "pointer_array_calls", "arrays of pointers")
CALLS(batches_strided_calls, STRIDED, "products in each strided call", "strided_calls", "the strided form")
CALLS(batches_inverse_calls, INVERSES, "matrices in each call that factors or inverts", "pointer_array_calls",
      "arrays of pointers")

static int run_with_most(const struct tally *tally, const char *count)
{
    int most = 0;
    for (int run = 0; run < BATCHES_ENTRIES; run++)
        most = tally_total(tally, run, count) > tally_total(tally, most, count) ? run : most;
    return most;
}

static double copies(const struct tally *tally)
{
    return tally_total(tally, run_with_most(tally, "copies"), "copies");
}

static void explain_copies(const struct tally *tally, double value, struct finding *finding)
{
    finding->line = tally_worst_line(tally, run_with_most(tally, "copies"), "copies");
    TEXT_SET(finding->message, "a batch of %d matrices takes %.0f copies", BATCHES_COUNTED, value);
}

const struct technique batches_copies = {
    "most copies for one batch", copies, 8, BATCHES_COUNTED, "unbatched", explain_copies};

static double handles(const struct tally *tally)
{
    return tally_total(tally, run_with_most(tally, "library_handles"), "library_handles");
}

static void explain_handles(const struct tally *tally, double value, struct finding *finding)
{
    (void)value;
    finding->line = tally_worst_line(tally, run_with_most(tally, "library_handles"), "library_handles");
    TEXT_SET(finding->message, "every call makes a new cuBLAS handle");
    TEXT_SET(finding->hint,
             "making one takes far longer than a small product. Is there one to hand already?");
}

const struct technique batches_handles = {"handles made in a call", handles,        0, 1,
                                          "repeated-setup",         explain_handles};

/* In code with a bug, a task may simply not be written yet. */
enum lack batches_lack_library(const struct tally *tally, struct finding *finding)
{
    int without = 0;
    *finding = (struct finding){.severity = SEVERITY_ERROR, .code = "library-unused"};
    for (int run = 0; run < BATCHES_ENTRIES; run++) {
        const int *dims = tally->runs[run].shape.dims;
        double results = (double)dims[0] * dims[run == INVERSES ? 0 : 1] * (run == ONE ? 1 : BATCHES_COUNTED);
        if (!tally->runs[run].counts.length ||
            (tally_total(tally, run, "library_results") >= (tally->is_right ? results : 1) &&
             !tally->runs[run].is_right_when_idle))
            continue;
        if (without++ > 0)
            continue;
        finding->line = counts_worst_line(&tally->runs[run].counts, "launches", "library_calls");
        TEXT_SET(finding->message, "the results of step %d are not computed by cuBLAS", run + 1);
    }
    return without >= (tally->is_right ? 1 : BATCHES_ENTRIES) ? LACK_TECHNIQUE : LACK_NONE;
}
