/* Right but slow: a needless critical section round the store of every cell. */
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel for
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[p * n + j];
#pragma omp critical
            c[i * n + j] = sum;
        }
}
