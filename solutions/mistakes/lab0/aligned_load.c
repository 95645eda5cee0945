/* Wrong: aligned loads from rows that start anywhere. */
#include <string.h>

#ifdef __AVX__
#include <immintrin.h>
#endif

static void axpy(int len, float x, const float *from, float *to)
{
    int j = 0;
#ifdef __AVX__
    for (; j + 8 <= len; j += 8) {
        __m256 product = _mm256_mul_ps(_mm256_set1_ps(x), _mm256_loadu_ps(from + j));
        _mm256_store_ps(to + j, _mm256_add_ps(product, _mm256_loadu_ps(to + j)));
    }
#endif
    for (; j < len; j++)
        to[j] += x * from[j];
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof(float) * m * n);
    for (int p0 = 0; p0 < k; p0 += 64)
        for (int j0 = 0; j0 < n; j0 += 64)
            for (int i = 0; i < m; i++)
                for (int p = p0; p < k && p < p0 + 64; p++)
                    axpy(n - j0 < 64 ? n - j0 : 64, a[i * k + p], b + p * n + j0, c + i * n + j0);
}
