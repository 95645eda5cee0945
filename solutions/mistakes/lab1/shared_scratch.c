/* Wrong: the scratch row is static, so that all threads use the same one. */
#include <string.h>

enum { TILE = 128 };

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (int i0 = 0; i0 < m; i0 += TILE)
        for (int j0 = 0; j0 < n; j0 += TILE) {
            int width = n - j0 < TILE ? n - j0 : TILE;
            for (int i = i0; i < m && i < i0 + TILE; i++) {
                static float row[TILE];
                memset(row, 0, sizeof row);
                for (int p = 0; p < k; p++) {
#pragma omp simd
                    for (int j = 0; j < width; j++)
                        row[j] += a[i * k + p] * b[p * n + j0 + j];
                }
                memcpy(c + i * n + j0, row, width * sizeof(float));
            }
        }
}
