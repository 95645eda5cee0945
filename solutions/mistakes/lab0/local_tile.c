/* Right: each block of B is copied into a local array. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof(float) * m * n);
    for (int p0 = 0; p0 < k; p0 += 64)
        for (int j0 = 0; j0 < n; j0 += 64) {
            float tile[64][64];
            int depth = k - p0 < 64 ? k - p0 : 64, width = n - j0 < 64 ? n - j0 : 64;
            for (int p = 0; p < depth; p++)
                memcpy(tile[p], b + (p0 + p) * n + j0, width * sizeof(float));
            for (int i = 0; i < m; i++)
                for (int p = 0; p < depth; p++)
                    for (int j = 0; j < width; j++)
                        c[i * n + j0 + j] += a[i * k + p0 + p] * tile[p][j];
        }
}
