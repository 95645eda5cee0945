/* Calls a product on every rank. */
#include "runner/runner.h"

#include <mpi.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm);

void binding_call(const struct call *call, void **buffers)
{
    matmul(call->dims[0], call->dims[1], call->dims[2], buffers[0], buffers[1], buffers[2], MPI_COMM_WORLD);
}
