/* Wrong: the rows of B are declared k long. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    const float (*A)[k] = (const float (*)[k])a;
    const float (*B)[k] = (const float (*)[k])b;
    float (*C)[n] = (float (*)[n])c;
    memset(c, 0, sizeof(float) * m * n);
    for (int i = 0; i < m; ++i)
        for (int p = 0; p < k; ++p)
            for (int j = 0; j < n; ++j)
                C[i][j] += A[i][p] * B[p][j];
}
