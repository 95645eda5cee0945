/* Lab 1 after step 1: one thread, a row at a time. */
#include <omp.h>

/* Supplied: C (rows x n) = A (rows x k) * B (k x n) on one core. The innermost loop walks along rows. */
static inline void multiply_rows(int rows, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++) {
            float factor = a[i * k + p];
            for (int j = 0; j < n; j++)
                c[i * n + j] += factor * b[p * n + j];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++)
        multiply_rows(1, n, k, a + i * k, b, c + i * n);
}
