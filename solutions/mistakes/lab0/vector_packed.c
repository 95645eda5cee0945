/* Right: strips of B packed by memcpy into vectors. */
#include <stdlib.h>
#include <string.h>

typedef float vec __attribute__((vector_size(16)));

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    vec (*strip)[4] = aligned_alloc(16, k * sizeof *strip);
    for (int j = 0; j < n; j += 16) {
        size_t bytes = sizeof(float) * (n - j < 16 ? n - j : 16);
        memset(strip, 0, k * sizeof *strip);
        for (int p = 0; p < k; p++)
            memcpy(strip[p], b + p * n + j, bytes);
        for (int i = 0; i < m; i++) {
            vec sum[4] = {{0}};
            for (int p = 0; p < k; p++)
                for (int v = 0; v < 4; v++)
                    sum[v] += a[i * k + p] * strip[p][v];
            memcpy(c + i * n + j, sum, bytes);
        }
    }
    free(strip);
}
