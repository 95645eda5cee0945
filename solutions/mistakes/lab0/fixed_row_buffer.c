/* Wrong: a row is summed in an array of 256 floats. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++) {
        float row[256] = {0};
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                row[j] += a[i * k + p] * b[p * n + j];
        memcpy(&c[i * n], row, n * sizeof(float));
    }
}
