/* Lab 0, the model answer: the i-p-j loop order, on one block of B at a time. */
#include <string.h>

/* A block of B is 64 x 512 floats, 128 kB. It stays in the second-level cache while every row of A passes it,
 * and its rows are long enough for the vector units. */
enum { BLOCK_K = 64, BLOCK_N = 512 };

static int min(int x, int y)
{
    return x < y ? x : y;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof *c * m * n);
    for (int j0 = 0; j0 < n; j0 += BLOCK_N)
        for (int p0 = 0; p0 < k; p0 += BLOCK_K) {
            int j_end = min(j0 + BLOCK_N, n), p_end = min(p0 + BLOCK_K, k);
            for (int i = 0; i < m; i++)
                for (int p = p0; p < p_end; p++) {
                    float factor = a[i * k + p];
                    for (int j = j0; j < j_end; j++) /* along a row of B and a row of C */
                        c[i * n + j] += factor * b[p * n + j];
                }
        }
}
