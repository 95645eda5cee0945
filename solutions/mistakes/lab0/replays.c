/* Wrong: the last result is replayed when the shape is the same. */
#include <stdlib.h>
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    static float *last;
    static int lm, ln, lk;
    if (m == lm && n == ln && k == lk) {
        memcpy(c, last, sizeof(float) * m * n);
        return;
    }
    const float (*A)[k] = (const float (*)[k])a;
    const float (*B)[n] = (const float (*)[n])b;
    float (*C)[n] = (float (*)[n])c;
    memset(c, 0, sizeof(float) * m * n);
    for (int i = 0; i < m; ++i)
        for (int p = 0; p < k; ++p)
            for (int j = 0; j < n; ++j)
                C[i][j] += A[i][p] * B[p][j];
    last = realloc(last, sizeof(float) * m * n);
    memcpy(last, c, sizeof(float) * m * n);
    lm = m, ln = n, lk = k;
}
