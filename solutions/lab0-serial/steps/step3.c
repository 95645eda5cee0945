/* Lab 0 after step 3: the i-p-j order, whose innermost loop walks along a row of B and a row of C. */

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++) {
            float factor = a[i * k + p];
            for (int j = 0; j < n; j++)
                c[i * n + j] += factor * b[p * n + j];
        }
    }
}
