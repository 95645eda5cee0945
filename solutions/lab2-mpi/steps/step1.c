/* Lab 2 after step 1: rank 0 does everything. */
#include <mpi.h>
#include <stdlib.h>

/* Supplied: C (rows x n) = A (rows x k) * B (k x n) on one core. The innermost loop walks along rows. */
static inline void multiply_rows(int rows, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++) {
            float factor = a[i * k + p];
            for (int j = 0; j < n; j++)
                c[i * n + j] += factor * b[p * n + j];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 0)
        multiply_rows(m, n, k, a, b, c);
}
