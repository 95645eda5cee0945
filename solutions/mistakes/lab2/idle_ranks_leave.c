/* Wrong: a rank with no rows returns before the collectives. */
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
    int na[size], nc[size], da[size], dc[size];
    for (int r = 0, row = 0; r < size; r++) {
        int rows = m / size + (r < m % size);
        na[r] = rows * k, da[r] = row * k;
        nc[r] = rows * n, dc[r] = row * n;
        row += rows;
    }
    if (na[rank] == 0)
        return;
    float *x = rank ? malloc(sizeof(float) * na[rank]) : (float *)a;
    float *y = rank ? malloc(sizeof(float) * k * n) : (float *)b;
    float *z = rank ? malloc(sizeof(float) * nc[rank]) : c;
    MPI_Scatterv(a, na, da, MPI_FLOAT, rank ? x : MPI_IN_PLACE, na[rank], MPI_FLOAT, 0, MPI_COMM_WORLD);
    MPI_Bcast(y, k * n, MPI_FLOAT, 0, MPI_COMM_WORLD);
    multiply_rows(na[rank] / k, n, k, x, y, z);
    MPI_Gatherv(rank ? z : MPI_IN_PLACE, nc[rank], MPI_FLOAT, c, nc, dc, MPI_FLOAT, 0, MPI_COMM_WORLD);
    if (rank)
        free(x), free(y), free(z);
}
