/* Right: each rank takes a part of every sum, and Reduce adds them up. */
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
    int depth = (k + size - 1) / size;
    float *all_a = calloc(m * depth * size, sizeof(float)), *x = malloc(sizeof(float) * m * depth);
    float *all_b = calloc(n * depth * size, sizeof(float)), *y = malloc(sizeof(float) * n * depth);
    float *z = malloc(sizeof(float) * m * n);
    if (rank == 0) {
        memcpy(all_b, b, sizeof(float) * k * n);
        for (int i = 0; i < m; i++)
            for (int p = 0; p < k; p++)
                all_a[(p / depth * m + i) * depth + p % depth] = a[i * k + p];
    }
    MPI_Scatter(all_a, m * depth, MPI_FLOAT, x, m * depth, MPI_FLOAT, 0, comm);
    MPI_Scatter(all_b, n * depth, MPI_FLOAT, y, n * depth, MPI_FLOAT, 0, comm);
    multiply_rows(m, n, depth, x, y, z);
    MPI_Reduce(z, c, m * n, MPI_FLOAT, MPI_SUM, 0, comm);
    free(all_a), free(all_b), free(x), free(y), free(z);
}
