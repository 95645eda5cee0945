/* Wrong: the ring does not wrap round. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c, MPI_Comm comm)
{
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int rows = (m + size - 1) / size, depth = (k + size - 1) / size, slab = depth * n;
    float *all_a = calloc(rows * size * k, sizeof(float)), *x = calloc(rows * k, sizeof(float));
    float *all_b = calloc(slab * size, sizeof(float)), *y = calloc(slab, sizeof(float));
    float *all_c = calloc(rows * size * n, sizeof(float)), *z = calloc(rows * n, sizeof(float));
    if (rank == 0) {
        memcpy(all_a, a, sizeof(float) * m * k);
        memcpy(all_b, b, sizeof(float) * k * n);
    }
    MPI_Scatter(all_a, rows * k, MPI_FLOAT, x, rows * k, MPI_FLOAT, 0, comm);
    MPI_Scatter(all_b, slab, MPI_FLOAT, y, slab, MPI_FLOAT, 0, comm);
    int left = (rank + size - 1) % size, right = rank + 1;
    for (int step = 0; step < size; step++) {
        int start = (rank + step) % size * depth;
        for (int i = 0; i < rows; i++)
            for (int p = 0; p < depth && start + p < k; p++)
                for (int j = 0; j < n; j++)
                    z[i * n + j] += x[i * k + start + p] * y[p * n + j];
        if (step + 1 < size)
            MPI_Sendrecv_replace(y, slab, MPI_FLOAT, left, 0, right, 0, comm, MPI_STATUS_IGNORE);
    }
    MPI_Gather(z, rows * n, MPI_FLOAT, all_c, rows * n, MPI_FLOAT, 0, comm);
    if (rank == 0)
        memcpy(c, all_c, sizeof(float) * m * n);
    free(all_a), free(all_b), free(all_c), free(x), free(y), free(z);
}
