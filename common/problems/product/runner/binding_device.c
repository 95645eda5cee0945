/* Calls a product on device pointers. */
#include "runner/runner.h"

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c);

void binding_call(const struct call *call, void **buffers)
{
    matmul_device(call->dims[0], call->dims[1], call->dims[2], buffers[0], buffers[1], buffers[2]);
}
