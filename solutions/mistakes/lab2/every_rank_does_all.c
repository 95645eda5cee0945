/* Wrong: every rank computes all of C. */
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
    int count[size], start[size];
    for (int r = 0; r < size; r++) {
        start[r] = m * r / size * n;
        count[r] = m * (r + 1) / size * n - start[r];
    }
    float *x = rank ? malloc(sizeof(float) * m * k) : (float *)a;
    float *y = rank ? malloc(sizeof(float) * k * n) : (float *)b;
    float *z = rank ? malloc(sizeof(float) * m * n) : c;
    MPI_Bcast(x, m * k, MPI_FLOAT, 0, comm);
    MPI_Bcast(y, k * n, MPI_FLOAT, 0, comm);
    multiply_rows(m, n, k, x, y, z);
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, z, count, start, MPI_FLOAT, comm);
    if (rank)
        free(x), free(y), free(z);
}
