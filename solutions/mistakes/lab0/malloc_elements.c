/* Wrong: the copy's size is given in elements, not bytes. */
#include <stdlib.h>

static float *bt;
static int capacity;

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    if (k * n > capacity) {
        capacity = k * n;
        bt = realloc(bt, capacity);
    }
    for (int p = 0; p < k; p++)
        for (int j = 0; j < n; j++)
            bt[j * k + p] = b[p * n + j];
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            double dot = 0;
            for (int p = 0; p < k; p++)
                dot += (double)a[i * k + p] * bt[j * k + p];
            c[i * n + j] = (float)dot;
        }
}
