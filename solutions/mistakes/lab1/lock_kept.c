/* Wrong: a thread leaves the loop still holding the lock. */
#include <omp.h>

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

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    omp_lock_t lock;
    omp_init_lock(&lock);
    int next = 0;
#pragma omp parallel
    for (;;) {
        omp_set_lock(&lock);
        int row = next++;
        if (row >= m)
            break;
        omp_unset_lock(&lock);
        multiply_rows(1, n, k, a + row * k, b, c + row * n);
    }
    omp_destroy_lock(&lock);
}
