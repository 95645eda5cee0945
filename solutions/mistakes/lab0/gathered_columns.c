/* Right but slow: a gather walks down B's columns, which misses the cache as often as the plain loop. */
#ifdef __AVX2__
#include <immintrin.h>
#endif

static float dot(int n, int k, const float *row, const float *column)
{
    float sum = 0;
    int p = 0;
#ifdef __AVX2__
    __m256i down = _mm256_mullo_epi32(_mm256_set1_epi32(n), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    __m256 sums = _mm256_setzero_ps();
    for (; p + 8 <= k; p += 8)
        sums += _mm256_loadu_ps(row + p) * _mm256_i32gather_ps(column + p * n, down, sizeof(float));
    for (int lane = 0; lane < 8; lane++)
        sum += sums[lane];
#endif
    for (; p < k; p++)
        sum += row[p] * column[p * n];
    return sum;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++)
            c[i * n + j] = dot(n, k, a + i * k, b + j);
}
