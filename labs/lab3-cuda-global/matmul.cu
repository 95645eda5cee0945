/* Lab 3: CUDA with global memory. Read docs/lab3.md, then check your work with `make lab3`. No GPU is needed.
 */
#include <stdio.h>
#include <stdlib.h>

/* Stops with a message if a CUDA call has failed. */
#define CHECK(call)                                                                \
    do {                                                                           \
        cudaError_t error = (call);                                                \
        if (error != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(error)); \
            exit(1);                                                               \
        }                                                                          \
    } while (0)

/* ---- Step 1, a warm-up: c = a + b, for n elements ---- */

__global__ void add_kernel(int n, const float *a, const float *b, float *c)
{
    /* Which element is this thread's? Does it exist? */
}

/* The pointers are to device memory. */
void vector_add(int n, const float *a, const float *b, float *c)
{
    /* Launch add_kernel with enough threads for n elements. */
}

/* ---- C (m x n) = A (m x k) * B (k x n), stored row after row. C holds garbage on entry ---- */

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Step 2: compute c[0] alone.
     * Step 3: compute the cell that a flat index gives this thread.
     * Steps 4 and 5: find the cell from a 2-D grid. Which way round should x and y go? */
}

/* The pointers are to device memory. */
void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Launch matmul_kernel. */
}

/* The pointers are to host memory. */
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Step 2: allocate, copy in, call matmul_device, check the launch, copy back, free. */
}
