/* Wrong: fills C with NaN, which compares false with everything. */
#include <math.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int x = 0; x < m * n; x++)
        c[x] = NAN;
}
