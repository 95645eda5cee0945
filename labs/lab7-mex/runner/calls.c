/* One call of a gateway that ought to work, and all that can be checked of it but the values. */
#include "probes.h"
#include "watch.h"

#include <string.h>

static void describe(const char *variable, char *into, size_t size)
{
    struct raised raised = octave_try("error('%%s, of %%s', class(%s), sprintf('%%dx', size(%s))(1:end - 1))",
                                      variable, variable);
    text_into(into, size, "%s", raised.message);
}

static void check_result(const char *call)
{
    char got[80], wanted[80];
    bool has_class = octave_holds("strcmp(class(C), class(like)) && isreal(C) && !issparse(C)");
    if (has_class && octave_holds("size_equal(C, like)"))
        return;
    describe("C", got, sizeof got);
    describe("like", wanted, sizeof wanted);
    watch_report(SEVERITY_ERROR, has_class ? "dimensions-mixed" : "wrong-class", (struct site){0},
                 "the result of %s is %s, and should be a full and real %s", call, got, wanted);
}

bool calls_make(const char *name, const char *a, const char *b, const char *like)
{
    char call[200];
    TEXT_SET(call, "%s(%s, %s)", name, a, b);
    /* Octave shares the elements of equal variables, so arithmetic is the way to a real copy. */
    octave_try("first = %s; second = %s; kept = {first * 1, second * 1}; like = %s", a, b, like);
    watch_begin_call();
    struct raised raised = octave_try("C = %s(first, second)", name);
    if (watch.has_raised)
        watch_report(SEVERITY_ERROR, "needless-error", watch.raised_at,
                     "%s is valid, but raises an error: %s", call, raised.message);
    if (raised.is_error && strstr(raised.message, "undefined symbol"))
        watch_report(SEVERITY_ERROR, "compile-error", (struct site){0}, "Octave cannot load the gateway: %s",
                     strstr(raised.message, "undefined symbol"));
    if (raised.is_error && watch.calls == 0 && strcmp(a, "A") == 0)
        return false;
    if (raised.is_error)
        watch_report(SEVERITY_ERROR, "output-unwritten", (struct site){0},
                     "%s returns without setting plhs[0]", call);
    if (!octave_holds("all(first(:) == kept{1}(:)) && all(second(:) == kept{2}(:))"))
        watch_report(SEVERITY_ERROR, "input-modified", (struct site){0},
                     "%s changes the caller's own variables, which are read-only", call);
    check_result(call);
    return true;
}

int calls_clear(void)
{
    octave_try("clear gpu_add gpu_matmul");
    int held = (watch.open_handles > 0) + watch.holds_gpu;
    watch.open_handles = 0;
    watch.holds_gpu = false;
    return held;
}
