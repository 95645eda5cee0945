/* Each block along k starts from 0, and not from where the last one ended. */
#include <string.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, m * n * sizeof(float));
    int BS = 64;
    for (int pp = 0; pp < k; pp += BS)
        for (int jj = 0; jj < n; jj += BS)
            for (int i = 0; i < m; i++)
                for (int p = 0; p < MIN(pp + BS, k); p++)
                    for (int j = jj; j < MIN(jj + BS, n); j++)
                        c[i * n + j] += a[i * k + p] * b[p * n + j];
}
