/* Right: a split by columns, with derived types. */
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

static MPI_Datatype column(int height, int stride)
{
    MPI_Datatype strided, narrow;
    MPI_Type_vector(height, 1, stride, MPI_FLOAT, &strided);
    MPI_Type_create_resized(strided, 0, sizeof(float), &narrow);
    MPI_Type_commit(&narrow);
    MPI_Type_free(&strided);
    return narrow;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int count[size], start[size];
    for (int r = 0; r < size; r++) {
        start[r] = n * r / size;
        count[r] = n * (r + 1) / size - start[r];
    }
    int w = count[rank];
    float *x = rank ? malloc(sizeof(float) * m * k) : (float *)a;
    float *y = malloc(sizeof(float) * k * w), *z = malloc(sizeof(float) * m * w);
    MPI_Datatype type[] = {column(k, n), column(k, w), column(m, w), column(m, n)};
    MPI_Bcast(x, m * k, MPI_FLOAT, 0, comm);
    MPI_Scatterv(b, count, start, type[0], y, w, type[1], 0, comm);
    multiply_rows(m, w, k, x, y, z);
    MPI_Gatherv(z, w, type[2], c, count, start, type[3], 0, comm);
    for (int t = 0; t < 4; t++)
        MPI_Type_free(&type[t]);
    free(y), free(z);
    if (rank)
        free(x);
}
