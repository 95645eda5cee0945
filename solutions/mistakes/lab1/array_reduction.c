/* Right: the sum over k is shared out, with a reduction over all of C. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof(float) * m * n);
#pragma omp parallel for reduction(+ : c[0 : m * n])
    for (int p = 0; p < k; p++)
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * k + p] * b[p * n + j];
}
