/* Right: a thread for each core that the system reports. */
#include <unistd.h>

static void multiply_rows(int rows, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * k + p] * b[p * n + j];
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel for num_threads(sysconf(_SC_NPROCESSORS_ONLN))
    for (int i = 0; i < m; i++)
        multiply_rows(1, n, k, a + i * k, b, c + i * n);
}
