/* Wrong: A is read as if it were stored by columns. */
#include <string.h>

#define BS 32
#define MIN(x, y) ((x) < (y) ? (x) : (y))

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof(float) * m * n);
    for (int ii = 0; ii < m; ii += BS)
        for (int kk = 0; kk < k; kk += BS)
            for (int jj = 0; jj < n; jj += BS)
                for (int i = ii; i < MIN(ii + BS, m); i++)
                    for (int p = kk; p < MIN(kk + BS, k); p++)
                        for (int j = jj; j < MIN(jj + BS, n); j++)
                            c[i * n + j] += a[p * m + i] * b[p * n + j];
}
