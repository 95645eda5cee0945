/* Wrong: nothing guards the counter of rows. */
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
    int next = 0;
#pragma omp parallel
    for (;;) {
        int row;
        row = next++;
        if (row >= m)
            break;
        multiply_rows(1, n, k, a + row * k, b, c + row * n);
    }
}
