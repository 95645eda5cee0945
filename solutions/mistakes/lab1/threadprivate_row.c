/* Right: each thread keeps a row of doubles between calls. */
#include <stdlib.h>
#include <string.h>

static double *row;
static int room;
#pragma omp threadprivate(row, room)

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    int i, j, p;
#pragma omp parallel for private(j, p) schedule(static, 1)
    for (i = 0; i < m; i++) {
        if (room < n) {
            row = realloc(row, n * sizeof *row);
            room = n;
        }
        memset(row, 0, n * sizeof *row);
        for (p = 0; p < k; p++)
            for (j = 0; j < n; j++)
                row[j] += a[i * k + p] * b[p * n + j];
        for (j = 0; j < n; j++)
            c[i * n + j] = (float)row[j];
    }
}
