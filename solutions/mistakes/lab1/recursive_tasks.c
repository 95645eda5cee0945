/* Right: halves the rows recursively, with tasks. */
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

static void halve(int rows, int n, int k, const float *a, const float *b, float *c)
{
    if (rows <= 8) {
        multiply_rows(rows, n, k, a, b, c);
        return;
    }
    int half = rows / 2;
#pragma omp task
    halve(half, n, k, a, b, c);
    halve(rows - half, n, k, a + half * k, b, c + half * n);
#pragma omp taskwait
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel
#pragma omp single nowait
    halve(m, n, k, a, b, c);
}
