/* Wrong: prints in the innermost loop. */
#include <stdio.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int p = 0; p < k; p++) {
                printf("i=%d j=%d p=%d; ", i, j, p);
                sum += a[i * k + p] * b[p * n + j];
            }
            c[i * n + j] = sum;
        }
}
