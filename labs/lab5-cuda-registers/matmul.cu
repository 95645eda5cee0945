/* Lab 5: register tiles. Read docs/lab5.md, then check your work with `make lab5`. No GPU is needed. */

/* C (m x n) = A (m x k) * B (k x n), stored row after row. C holds garbage on entry.
 * A block computes one tile of C, and a thread many cells of it. Start from your lab 4. */
__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Step 1: give each thread a column of cells, with their sums in registers.
     * Step 2: give it a rectangle of them.
     * Step 3: load four floats at a time.
     * Step 4: arrange the threads of a warp so that they do not collide.
     * Step 5: load the next tiles while summing these. */
}

/* The pointers are to device memory. */
void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Launch matmul_kernel. */
}
