/* Wrong: the product is right, but all threads count finished rows in one variable. */
#include <stdio.h>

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

static int rows_done;

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    rows_done = 0;
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        multiply_rows(1, n, k, a + i * k, b, c + i * n);
        rows_done++;
    }
    printf("%d rows\n", rows_done);
}
