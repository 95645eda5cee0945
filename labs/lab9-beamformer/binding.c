/* Calls lab 9's entries, in the order of judge/capon.h. The CPU's builds hold only the first. */
#include "runner/runner.h"

typedef void way(int frames, int snapshots, int angles, const void *x, float *spectrum, float *bearings);
way capon_openmp, capon_naive __attribute__((weak)), capon_batched __attribute__((weak));

void binding_call(const struct call *call, void **buffers)
{
    way *const ways[] = {capon_openmp, capon_naive, capon_batched};
    ways[call->entry](call->dims[0], call->dims[1], call->dims[2], buffers[0], buffers[2], buffers[1]);
}
