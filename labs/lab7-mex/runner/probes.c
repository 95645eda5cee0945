/* Bad arguments, a library that fails, and a gateway that is cleared. */
#include "probes.h"

#include "watch.h"

#include <string.h>

/* Each has one fault only, so the order of a gateway's checks does not matter. */
static const struct {
    const char *call, *id;
} refused[] = {
    {"gpu_matmul(ones(2))", "count"},
    {"gpu_matmul()", "count"},
    {"gpu_matmul(ones(2), ones(2), ones(2))", "count"},
    {"[C, D] = gpu_matmul(ones(2), ones(2))", "count"},
    {"gpu_matmul(ones(2, 3), ones(2, 3))", "size"},
    {"gpu_matmul(ones(3, 2), ones(3, 2))", "size"},
    {"gpu_matmul(2, ones(3))", "size"},
    {"gpu_matmul(zeros(0, 3), ones(2))", "size"},
    {"gpu_matmul(int32(ones(2)), ones(2))", "class"},
    {"gpu_matmul(ones(2), true(2))", "class"},
    {"gpu_matmul('ab', ones(2))", "class"},
    {"gpu_matmul(ones(2), cell(2))", "class"},
    {"gpu_matmul(ones(2) * i, ones(2))", "complex"},
    {"gpu_matmul(ones(2), single(ones(2)) * i)", "complex"},
    {"gpu_matmul(sparse([0 1; 0 0]), ones(2))", "sparse"},
    {"gpu_matmul(ones(2), sparse([0 1; 0 0]))", "sparse"},
    {"gpu_matmul(ones(2), ones(2, 2, 2))", "dimensions"},
    {"gpu_matmul(ones(2, 2, 2), ones(4, 2))", "dimensions"},
};

/* Small whole numbers, so that a product in single precision is exact. */
static const char *const accepted[][2] = {
    {"zeros(0, 3)", "ones(3, 2)"},
    {"ones(2, 3)", "zeros(3, 0)"},
    {"zeros(2, 0)", "zeros(0, 3)"},
    {"[]", "[]"},
    {"single(zeros(0, 3))", "ones(3, 2)"},
    {"zeros(3, 0)", "single(zeros(0, 2))"},
    {"1:3", "[4; 5; 6]"},
};

/* `words`, if not NULL, must be in the message. Only a call's first improper error is worth a warning. */
static void expect_error(const char *call, const char *provocation, const char *id, const char *words,
                         struct probe_counts *counts)
{
    char wanted[80];
    TEXT_SET(wanted, "gpu_matmul:%s", id);
    watch_begin_call();
    watch.provocation = provocation;
    struct raised raised = octave_try("%s", call);
    watch.provocation = NULL;
    if (!watch.has_raised)
        watch_report(SEVERITY_ERROR, "missing-check", watch.called_at,
                     "%s is accepted, and should raise the error %s", provocation, wanted);
    bool has_id = strcmp(raised.id, wanted) == 0, is_first = counts->errors++ == counts->proper_errors;
    if (has_id && (!words || strstr(raised.message, words)))
        counts->proper_errors++;
    else if (is_first && has_id)
        watch_report(SEVERITY_WARNING, "wrong-error", watch.raised_at,
                     "%s gets a message that leaves out \"%s\"", provocation, words);
    else if (is_first)
        watch_report(SEVERITY_WARNING, "wrong-error", watch.raised_at, "%s raises %s, and should raise %s",
                     provocation, *raised.id ? raised.id : "an error with no id", wanted);
}

static void expect_product(const char *a, const char *b)
{
    calls_make("gpu_matmul", a, b, "first * second");
    if (!octave_holds("all(C(:) == like(:))"))
        watch_report(SEVERITY_ERROR, "wrong-result", (struct site){0},
                     "gpu_matmul(%s, %s) differs from Octave's product", a, b);
}

void probe_mixed_classes(struct probe_counts *counts)
{
    (void)counts;
    expect_product("single([1 2 3; 4 5 6])", "[1 2; 3 5; 7 11]");
    expect_product("[1 2 3; 4 5 6]", "single([1 2; 3 5; 7 11])");
}

void probe_arguments(struct probe_counts *counts)
{
    for (int i = 0; i < COUNT_OF(refused); i++)
        expect_error(refused[i].call, refused[i].call, refused[i].id, NULL, counts);
    for (int i = 0; i < COUNT_OF(accepted); i++)
        expect_product(accepted[i][0], accepted[i][1]);
    watch_begin_call();
    octave_try("ans = 0; gpu_matmul(2, 3)");
    if (!octave_holds("ans == 6"))
        watch_report(SEVERITY_ERROR, watch.has_raised ? "needless-error" : "output-unwritten",
                     watch.raised_at,
                     "gpu_matmul(2, 3) alone must set ans: nlhs is 0 then, but plhs[0] is still there");
}

/* Each fault comes twice, in case the first leaves the gateway half set up; and then it is mended. */
static void fail_twice(const char *provocation, const char *id, const char *words,
                       struct probe_counts *counts)
{
    for (int i = 0; i < 2; i++)
        expect_error("gpu_matmul(A, B)", provocation, id, words, counts);
    watch_hide_library(false);
    watch.mischief = MISCHIEF_NONE;
    expect_product("[1 2]", "[3; 4]");
}

void probe_failures(struct probe_counts *counts)
{
    if (watch.calls == 0) /* the judge has a better name for that */
        return;
    calls_clear();
    watch_hide_library(true);
    fail_twice("a call with the library missing", "library", "libgpu_product.so", counts);
    calls_clear();
    watch.mischief = MISCHIEF_NO_FUNCTIONS;
    fail_twice("a call with a library that lacks its functions", "library", NULL, counts);
    watch.mischief = MISCHIEF_CUDA_ERROR;
    fail_twice("a call in which CUDA fails", "cuda", watch_cuda_error(), counts);
    octave_try("A = single(A); B = single(B)");
    watch.mischief = MISCHIEF_CUDA_ERROR;
    fail_twice("a call on singles in which CUDA fails", "cuda", watch_cuda_error(), counts);
}

void probe_clearing(struct probe_counts *counts)
{
    calls_clear();
    octave_try("gpu_matmul()"); /* cleared before it has ever loaded the library */
    calls_clear();
    expect_product("[1 2]", "[3; 4]");
    counts->held_after_clear = calls_clear();
}

void probe_source_of_result(struct probe_counts *counts)
{
    octave_try("usual = C");
    watch.mischief = MISCHIEF_NEGATED;
    calls_make("gpu_matmul", "A", "B", "usual");
    watch.mischief = MISCHIEF_NONE;
    counts->own_results = !octave_holds("all(C(:) == -usual(:))");
}
