/* Wrong: the while loop never advances. */
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int x = 0; x < m * n; x++) {
        int p = 0;
        c[x] = 0;
        while (p < k)
            c[x] += a[x / n * k + p] * b[p * n + x % n];
    }
}
