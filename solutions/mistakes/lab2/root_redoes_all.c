/* Right, but slow: the work is shared out, and then rank 0 does all of it again. */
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
    int rows = (m + size - 1) / size;
    float *all_a = NULL, *all_c = NULL;
    float *my_b = malloc(sizeof(float) * k * n);
    float *my_a = malloc(sizeof(float) * rows * k);
    float *my_c = malloc(sizeof(float) * rows * n);
    if (rank == 0) {
        all_a = calloc(rows * size * k, sizeof(float));
        all_c = calloc(rows * size * n, sizeof(float));
        memcpy(all_a, a, sizeof(float) * m * k);
        memcpy(my_b, b, sizeof(float) * k * n);
    }
    MPI_Bcast(my_b, k * n, MPI_FLOAT, 0, comm);
    MPI_Scatter(all_a, rows * k, MPI_FLOAT, my_a, rows * k, MPI_FLOAT, 0, comm);
    multiply_rows(rows, n, k, my_a, my_b, my_c);
    MPI_Gather(my_c, rows * n, MPI_FLOAT, all_c, rows * n, MPI_FLOAT, 0, comm);
    if (rank == 0)
        multiply_rows(m, n, k, a, b, c);
    free(all_a), free(all_c), free(my_a), free(my_b), free(my_c);
}
