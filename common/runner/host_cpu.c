/* The host for code that runs in one process on the CPU. */
#include "base/clock.h"
#include "runner/runner.h"

double host_call(const struct call *call, void **buffers)
{
    double start = clock_now();
    binding_call(call, buffers);
    return clock_now() - start;
}
