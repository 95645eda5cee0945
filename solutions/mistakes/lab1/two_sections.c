/* Right but limited: two sections, however many threads there are. */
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
    int top = m / 2;
#pragma omp parallel sections
    {
#pragma omp section
        multiply_rows(top, n, k, a, b, c);
#pragma omp section
        multiply_rows(m - top, n, k, a + top * k, b, c + top * n);
    }
}
