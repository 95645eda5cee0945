/* Lab 8: Mandelbrot three ways. Read docs/lab8.md, then check your work with `make lab8`. No GPU is needed.
 *
 * The pixel in row r and column q stands for c = x[q] + i y[r]. Start from z = 0, and repeat z = z * z + c,
 * `iterations` times. count[r * width + q] is how many of those z have |z| <= 2.
 *
 * Every pointer is to device memory. x and y are read-only, and count holds garbage on entry. */
#include <cuComplex.h>
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

/* Stops with a message if a call of the runtime or of the driver has failed. Both return 0 for success. */
#define CHECK(call)                                                   \
    do {                                                              \
        int status = (call);                                          \
        if (status != 0) {                                            \
            fprintf(stderr, "line %d: error %d\n", __LINE__, status); \
            exit(1);                                                  \
        }                                                             \
    } while (0)

/* ---- Step 1: a kernel for each operation on whole arrays, as gpuArray does it ---- */

void mandelbrot_arrays(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    /* Allocate the arrays, set them up, launch one kernel for each operation of each iteration, and free. */
}

/* ---- Step 2: one kernel for everything, as arrayfun does it ---- */

__global__ void pixel_kernel(int width, int height, int iterations, const float *x, const float *y,
                             float *count)
{
    /* Find this thread's pixel, and follow its z until it escapes. */
}

void mandelbrot_fused(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    /* Launch pixel_kernel. */
}

/* ---- Step 3: that kernel, loaded from PTX, as CUDAKernel does it ---- */

void mandelbrot_ptx(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    /* Load "mandelbrot.ptx", which the harness compiles from this file. Find the kernel in it, and launch
     * that. */
}
