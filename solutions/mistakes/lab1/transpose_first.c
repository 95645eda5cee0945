/* Right: the team transposes B, then takes dot products. */
#include <stdlib.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *bt;
#pragma omp parallel default(none) shared(m, n, k, a, b, c, bt)
    {
#pragma omp single
        bt = malloc(sizeof(float) * n * k);
#pragma omp for
        for (int j = 0; j < n; j++)
            for (int p = 0; p < k; p++)
                bt[j * k + p] = b[p * n + j];
#pragma omp for nowait
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                float dot = 0;
#pragma omp simd reduction(+ : dot)
                for (int p = 0; p < k; p++)
                    dot += a[i * k + p] * bt[j * k + p];
                c[i * n + j] = dot;
            }
    }
    free(bt);
}
