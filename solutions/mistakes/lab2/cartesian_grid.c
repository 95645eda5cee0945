/* Right: a 2-D grid, with panels broadcast along its rows and columns. */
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
    int dims[2] = {0, 0}, at[2];
    MPI_Comm grid, across, down;
    MPI_Dims_create(size, 2, dims);
    MPI_Cart_create(comm, 2, dims, (int[]){0, 0}, 0, &grid);
    MPI_Cart_coords(grid, rank, 2, at);
    MPI_Cart_sub(grid, (int[]){0, 1}, &across);
    MPI_Cart_sub(grid, (int[]){1, 0}, &down);
    int h = (m + dims[0] - 1) / dims[0], w = (n + dims[1] - 1) / dims[1];
    float *all_a = calloc(h * dims[0] * k, sizeof(float)), *x = calloc(h * k, sizeof(float));
    float *all_b = calloc(w * dims[1] * k, sizeof(float)), *y = calloc(w * k, sizeof(float));
    float *all_c = calloc(h * w * size, sizeof(float)), *z = calloc(h * w, sizeof(float));
    if (rank == 0) {
        memcpy(all_a, a, sizeof(float) * m * k);
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                all_b[(j / w * k + p) * w + j % w] = b[p * n + j];
    }
    if (at[1] == 0)
        MPI_Scatter(all_a, h * k, MPI_FLOAT, x, h * k, MPI_FLOAT, 0, down);
    if (at[0] == 0)
        MPI_Scatter(all_b, w * k, MPI_FLOAT, y, w * k, MPI_FLOAT, 0, across);
    MPI_Bcast(x, h * k, MPI_FLOAT, 0, across);
    MPI_Bcast(y, w * k, MPI_FLOAT, 0, down);
    multiply_rows(h, w, k, x, y, z);
    MPI_Gather(z, h * w, MPI_FLOAT, all_c, h * w, MPI_FLOAT, 0, grid);
    for (int i = 0; rank == 0 && i < m; i++)
        for (int j = 0; j < n; j++)
            c[i * n + j] = all_c[((i / h * dims[1] + j / w) * h + i % h) * w + j % w];
    MPI_Comm_free(&across), MPI_Comm_free(&down), MPI_Comm_free(&grid);
    free(all_a), free(all_b), free(all_c), free(x), free(y), free(z);
}
