/* Right: one-sided; each rank gets its inputs from a window, and puts its rows there. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void multiply_rows(int rows, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * k + p] * b[p * n + j];
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    if (size == 1) {
        multiply_rows(m, n, k, a, b, c);
        return;
    }
    int first = m * rank / size, rows = m * (rank + 1) / size - first, at_b = m * k, at_c = at_b + k * n;
    float *y = malloc(sizeof(float) * (k * n + rows * (k + n))), *x = y + k * n, *z = x + rows * k, *base;
    MPI_Win win;
    MPI_Aint bytes = rank ? 0 : sizeof(float) * (at_c + m * n);
    MPI_Win_allocate(bytes, sizeof(float), MPI_INFO_NULL, comm, &base, &win);
    if (rank == 0) {
        memcpy(base, a, sizeof(float) * m * k);
        memcpy(base + at_b, b, sizeof(float) * k * n);
    }
    MPI_Win_fence(0, win);
    MPI_Get(x, rows * k, MPI_FLOAT, 0, first * k, rows * k, MPI_FLOAT, win);
    MPI_Get(y, k * n, MPI_FLOAT, 0, at_b, k * n, MPI_FLOAT, win);
    MPI_Win_fence(0, win);
    multiply_rows(rows, n, k, x, y, z);
    MPI_Put(z, rows * n, MPI_FLOAT, 0, at_c + first * n, rows * n, MPI_FLOAT, win);
    MPI_Win_fence(0, win);
    if (rank == 0)
        memcpy(c, base + at_c, sizeof(float) * m * n);
    MPI_Win_free(&win);
    free(y);
}
