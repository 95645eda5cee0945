/* Right: nowait is safe between two static loops of the same length. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel
    {
#pragma omp for schedule(static) nowait
        for (int i = 0; i < m; i++)
            memset(c + i * n, 0, n * sizeof(float));
#pragma omp for schedule(static)
        for (int i = 0; i < m; i++)
            for (int p = 0; p < k; p++)
                for (int j = 0; j < n; j++)
                    c[i * n + j] += a[i * k + p] * b[p * n + j];
    }
}
