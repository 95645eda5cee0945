/* Wrong: the rows of A are used before their wait; they have nearly always arrived by then. */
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
    int mine = m * (rank + 1) / size - m * rank / size, used = 0;
    float *x = malloc(sizeof(float) * mine * k);
    float *z = malloc(sizeof(float) * mine * n);
    float *y = rank ? malloc(sizeof(float) * k * n) : (float *)b;
    MPI_Request requests[2 * size], incoming;
    for (int r = 0; rank == 0 && r < size; r++) {
        int first = m * r / size, rows = m * (r + 1) / size - first;
        MPI_Isend(a + first * k, rows * k, MPI_FLOAT, r, 0, comm, &requests[used++]);
        MPI_Irecv(c + first * n, rows * n, MPI_FLOAT, r, 1, comm, &requests[used++]);
    }
    MPI_Irecv(x, mine * k, MPI_FLOAT, 0, 0, comm, &incoming);
    MPI_Bcast(y, k * n, MPI_FLOAT, 0, comm);
    multiply_rows(mine, n, k, x, y, z);
    MPI_Wait(&incoming, MPI_STATUS_IGNORE);
    MPI_Send(z, mine * n, MPI_FLOAT, 0, 1, comm);
    MPI_Waitall(used, requests, MPI_STATUSES_IGNORE);
    free(x), free(z);
    if (rank)
        free(y);
}
