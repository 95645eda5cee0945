/* Lab 7's runner is itself a MEX file. Octave calls it once, and from there it serves the judge, asking
 * Octave to call the student's gateway as any user would. */
#include "../gateway.h"
#include "probes.h"
#include "watch.h"

#include <signal.h>
#include <unistd.h>

int main(void);

static struct probe_counts counts;
static int inputs_copied;

static void add(const struct call *call, void **buffers)
{
    calls_clear(); /* the two names are one file here, and must not share its variables */
    octave_put("A", call->dims[0], 1, buffers[0], mxDOUBLE_CLASS);
    octave_put("B", call->dims[0], 1, buffers[1], mxDOUBLE_CLASS);
    if (calls_make("gpu_add", "A", "B", "A"))
        octave_get("C", buffers[2]);
    calls_clear();
}

static bool multiply(const struct call *call, void **buffers, mxClassID class)
{
    octave_put("A", call->dims[0], call->dims[2], buffers[0], class);
    octave_put("B", call->dims[2], call->dims[1], buffers[1], class);
    return calls_make("gpu_matmul", "A", "B", "zeros(rows(A), columns(B), class(A))");
}

static bool is_copy(const float *operand)
{
    return operand != octave_data("A") && operand != octave_data("B");
}

/* The judge sees the last product, which shows that the gateway still works after the probe. */
void binding_call(const struct call *call, void **buffers)
{
    static void (*const probes[])(struct probe_counts *) = {[SINGLES] = probe_mixed_classes,
                                                            [ARGUMENTS] = probe_arguments,
                                                            [FAILURES] = probe_failures,
                                                            [CLEARING] = probe_clearing};
    counts = (struct probe_counts){0};
    if (call->entry == ADD) {
        add(call, buffers);
        return;
    }
    mxClassID class = call->entry == SINGLES ? mxSINGLE_CLASS : mxDOUBLE_CLASS;
    if (!multiply(call, buffers, class))
        return;
    inputs_copied = is_copy(watch.operands[0]) + is_copy(watch.operands[1]);
    if (call->flags & CALL_COUNTED)
        probe_source_of_result(&counts);
    if (probes[call->entry])
        probes[call->entry](&counts);
    if (probes[call->entry] || call->flags & CALL_COUNTED)
        multiply(call, buffers, class);
    octave_get("C", buffers[2]);
}

static void after_call(const struct call *call)
{
    if (!(call->flags & CALL_COUNTED))
        return;
    runner_count("library_calls", watch.called_at.frames[0], watch.calls);
    runner_count("library_setups", watch.loaded_at.frames[0], watch.loads + watch.releases);
    runner_count("inputs_copied", watch.called_at.frames[0], inputs_copied);
    runner_count("own_results", 0, counts.own_results);
    runner_count("errors", 0, counts.errors);
    runner_count("proper_errors", 0, counts.proper_errors);
    runner_count("held_after_clear", watch.opened_at.frames[0], counts.held_after_clear);
}

static void start(struct hello *hello)
{
    const char *fault = watch_load_library();
    if (fault)
        TEXT_SET(hello->fault, "the GPU cannot be used through lab 7's library: %.180s", fault);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    static const struct instrument gateway = {.start = start, .after_call = after_call};
    (void)nlhs, (void)plhs, (void)nrhs, (void)prhs;
    if (symlink(GATEWAY_FILE, "gpu_add.mex") == 0) /* else an earlier runner has made it */
        octave_try("rehash");
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none,
                    NULL); /* Octave blocks the signal that asks where a slow gateway is */
    runner_set_code(GATEWAY_ADDRESS, GATEWAY_ADDRESS + GATEWAY_MOST_BYTES);
    runner_add_instrument(&gateway);
    _exit(main());
}
