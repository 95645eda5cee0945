/* Right: rank 0 deals out 16 rows at a time to whoever is free. */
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

enum { CHUNK = 16 };

static int deal(int worker, int first, int m, int k, const float *a, MPI_Comm comm)
{
    int rows = m - first < CHUNK ? m - first : CHUNK;
    MPI_Send(a + first * k, rows * k, MPI_FLOAT, worker, first, comm);
    return rows;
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
    MPI_Status status;
    if (rank == 0) {
        MPI_Bcast((void *)b, k * n, MPI_FLOAT, 0, comm);
        int next = 0, busy = 0;
        for (int r = 1; r < size; r++) {
            busy += next < m;
            next += deal(r, next, m, k, a, comm);
        }
        while (busy > 0) {
            int count;
            MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &status);
            MPI_Get_count(&status, MPI_FLOAT, &count);
            int from = status.MPI_SOURCE, first = status.MPI_TAG;
            MPI_Recv(c + first * n, count, MPI_FLOAT, from, first, comm, &status);
            busy -= next == m;
            next += deal(from, next, m, k, a, comm);
        }
        return;
    }
    float *y = malloc(sizeof(float) * (k * n + CHUNK * (k + n))), *x = y + k * n, *z = x + CHUNK * k;
    MPI_Bcast(y, k * n, MPI_FLOAT, 0, comm);
    for (;;) {
        int count;
        MPI_Recv(x, CHUNK * k, MPI_FLOAT, 0, MPI_ANY_TAG, comm, &status);
        MPI_Get_count(&status, MPI_FLOAT, &count);
        if (count == 0)
            break;
        multiply_rows(count / k, n, k, x, y, z);
        MPI_Send(z, count / k * n, MPI_FLOAT, 0, status.MPI_TAG, comm);
    }
    free(y);
}
