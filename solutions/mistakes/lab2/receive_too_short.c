/* Wrong: the receive counts rows, not elements. */
#include <mpi.h>
#include <stdlib.h>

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
    if (rank == 0) {
        for (int r = 1; r < size; r++) {
            int first = m * r / size, rows = m * (r + 1) / size - first;
            MPI_Send(a + first * k, rows * k, MPI_FLOAT, r, 1, comm);
            MPI_Send(b, k * n, MPI_FLOAT, r, 2, comm);
        }
        multiply_rows(m / size, n, k, a, b, c);
        for (int r = 1; r < size; r++) {
            int first = m * r / size, rows = m * (r + 1) / size - first;
            MPI_Recv(c + first * n, rows * n, MPI_FLOAT, r, 3, comm, MPI_STATUS_IGNORE);
        }
        return;
    }
    int mine = m * (rank + 1) / size - m * rank / size;
    float *x = malloc(sizeof(float) * mine * k);
    float *y = malloc(sizeof(float) * k * n);
    float *z = malloc(sizeof(float) * mine * n);
    MPI_Recv(x, mine, MPI_FLOAT, 0, 1, comm, MPI_STATUS_IGNORE);
    MPI_Recv(y, k * n, MPI_FLOAT, 0, 2, comm, MPI_STATUS_IGNORE);
    multiply_rows(mine, n, k, x, y, z);
    MPI_Send(z, mine * n, MPI_FLOAT, 0, 3, comm);
    free(x), free(y), free(z);
}
