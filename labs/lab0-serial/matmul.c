/* Lab 0: loop order and cache blocking. Read docs/lab0.md, then check your work with `make lab0`. */

/* C (m x n) = A (m x k) * B (k x n).
 * The matrices are stored row after row: in one with w columns, row i and column j is at [i * w + j].
 * C holds garbage on entry. A and B are read-only. */
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Steps 1 and 2: write the product from its definition.
     * Step 3: reorder the loops, so that the innermost one walks along rows.
     * Step 4: work on one block of B at a time, small enough to stay in the cache. */
}
