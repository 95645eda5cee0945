/* Right but leaky: the transposed copy is never freed. */
#include <stdlib.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *bt = malloc(sizeof(float) * k * n);
    for (int p = 0; p < k; p++)
        for (int j = 0; j < n; j++)
            bt[j * k + p] = b[p * n + j];
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            double dot = 0;
            for (int p = 0; p < k; p++)
                dot += (double)a[i * k + p] * bt[j * k + p];
            c[i * n + j] = (float)dot;
        }
}
