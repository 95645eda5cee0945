/* Right but unblocked: i-k-j order through pointers to variable-length rows. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    const float (*A)[k] = (const float (*)[k])a;
    const float (*B)[n] = (const float (*)[n])b;
    float (*C)[n] = (float (*)[n])c;
    memset(c, 0, sizeof(float) * m * n);
    for (int i = 0; i < m; ++i)
        for (int p = 0; p < k; ++p)
            for (int j = 0; j < n; ++j)
                C[i][j] += A[i][p] * B[p][j];
}
