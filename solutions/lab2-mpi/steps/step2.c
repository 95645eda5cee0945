/* Lab 2 after step 2: equal shares. Rows that are left over get no rank yet. */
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
    int rank, ranks;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    int rows = m / ranks;

    float *my_a = rank == 0 ? (float *)a : malloc(sizeof(float) * m * k);
    float *my_b = rank == 0 ? (float *)b : malloc(sizeof(float) * k * n);
    float *my_c = malloc(sizeof(float) * rows * n);

    MPI_Bcast(my_a, m * k, MPI_FLOAT, 0, comm);
    MPI_Bcast(my_b, k * n, MPI_FLOAT, 0, comm);
    multiply_rows(rows, n, k, my_a + rank * rows * k, my_b, my_c);
    MPI_Gather(my_c, rows * n, MPI_FLOAT, c, rows * n, MPI_FLOAT, 0, comm);

    free(my_c);
    if (rank != 0) {
        free(my_a);
        free(my_b);
    }
}
