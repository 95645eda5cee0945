/* Wrong: B is copied for every cell, and never freed. */
#include <stdlib.h>
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0, *copy = malloc(sizeof(float) * k * n);
            memcpy(copy, b, sizeof(float) * k * n);
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * copy[p * n + j];
            c[i * n + j] = sum;
        }
}
