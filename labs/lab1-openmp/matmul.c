/* Lab 1: OpenMP. Read docs/lab1.md, then check your work with `make lab1`. */
#include <omp.h>

/* Supplied: C (rows x n) = A (rows x k) * B (k x n) on one core. The innermost loop walks along rows. */
static inline void multiply_rows(int rows, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int p = 0; p < k; p++) {
            float factor = a[i * k + p];
            for (int j = 0; j < n; j++)
                c[i * n + j] += factor * b[p * n + j];
        }
    }
}

/* C (m x n) = A (m x k) * B (k x n), stored row after row. C holds garbage on entry. A and B are read-only.
 */
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Step 1: compute C with multiply_rows, a few rows at a time. Where do those rows start, in a and in c?
     * Step 2: let a team of threads share those calls.
     * Step 3: go through your variables. Which must each thread have for itself?
     * Step 4: see that no thread waits for the others. */
}
