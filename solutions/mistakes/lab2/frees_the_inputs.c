/* Rank 0 uses a and b as its buffers, and then frees them as the other ranks do. */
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
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    float *A = rank == 0 ? (float *)a : malloc(m * k * sizeof(float));
    float *B = rank == 0 ? (float *)b : malloc(k * n * sizeof(float));
    int rows = m / size;
    float *C = malloc(rows * n * sizeof(float));
    MPI_Bcast(A, m * k, MPI_FLOAT, 0, comm);
    MPI_Bcast(B, k * n, MPI_FLOAT, 0, comm);
    multiply_rows(rows, n, k, A + rank * rows * k, B, C);
    MPI_Gather(C, rows * n, MPI_FLOAT, c, rows * n, MPI_FLOAT, 0, comm);
    {
        free(A);
        free(B);
    }
    free(C);
}
