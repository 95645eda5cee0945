/* Calls a product on host pointers. */
#include "runner/runner.h"

void matmul(int m, int n, int k, const float *a, const float *b, float *c);

void binding_call(const struct call *call, void **buffers)
{
    matmul(call->dims[0], call->dims[1], call->dims[2], buffers[0], buffers[1], buffers[2]);
}
