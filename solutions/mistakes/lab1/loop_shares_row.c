/* Wrong: under the loop directive, too, a variable from outside is shared. */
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
    int row;
#pragma omp parallel loop
    for (int i = 0; i < m; i++) {
        row = i;
        multiply_rows(1, n, k, a + row * k, b, c + row * n);
    }
}
