/* Right: every access is a masked or a broadcasting intrinsic, where there is AVX2. */
#ifdef __AVX2__
#include <immintrin.h>

static void multiply_row(int n, int k, const float *a, const float *b, float *c)
{
    for (int j = 0; j < n; j += 8) {
        __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32(n - j), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        __m256 sum = _mm256_setzero_ps();
        for (int p = 0; p < k; p++)
            sum += _mm256_broadcast_ss(a + p) * _mm256_maskload_ps(b + p * n + j, inside);
        _mm256_maskstore_ps(c + j, inside, sum);
    }
}
#else
static void multiply_row(int n, int k, const float *a, const float *b, float *c)
{
    for (int j = 0; j < n; j++) {
        c[j] = 0;
        for (int p = 0; p < k; p++)
            c[j] += a[p] * b[p * n + j];
    }
}
#endif

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel for
    for (int i = 0; i < m; i++)
        multiply_row(n, k, a + i * k, b, c + i * n);
}
