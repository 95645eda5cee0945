/* Wrong: clears C and multiplies nothing. */
#include <string.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    memset(c, 0, sizeof(float) * m * n);
}
