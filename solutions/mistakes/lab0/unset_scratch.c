/* Wrong: sums into a block from malloc as if it held zeros. */
#include <stdlib.h>
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *sums = malloc(sizeof(float) * m * n);
    for (int i = 0; i < m; i++)
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                sums[i * n + j] += a[i * k + p] * b[p * n + j];
    memcpy(c, sums, sizeof(float) * m * n);
    free(sums);
}
