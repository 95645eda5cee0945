/* Lab 1 after step 3: each share ends where the next begins, so every row has one thread. */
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
#pragma omp parallel
    {
        int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        int first = m * thread / threads, end = m * (thread + 1) / threads;
        multiply_rows(end - first, n, k, a + first * k, b, c + first * n);
    }
}
