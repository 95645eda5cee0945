/* Lab 0 after step 1: the definition, for square matrices only. */

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int p = 0; p < n; p++)
                sum += a[i * n + p] * b[p * n + j];
            c[i * n + j] = sum;
        }
}
