/* Lab 7: call CUDA from MATLAB or Octave. Read docs/lab7.md, then check your work with `make lab7`. Neither a
 * GPU nor MATLAB is needed.
 *
 * A gateway is given nrhs arrays in prhs, which are read-only. It makes its result, and puts it in plhs[0].
 */
#include <dlfcn.h>
#include <limits.h>
#include <mex.h>
#include <stdlib.h>
#include <string.h>

/* The library's functions, once it is loaded. They take HOST memory, and sizes of at least 1. The first two
 * return 0, or a status that `error` puts into words. */
static struct {
    void *handle;
    int (*product)(int m, int n, int k, const float *a, const float *b, float *c); /* row after row */
    int (*sum)(int n, const float *a, const float *b, float *c);
    const char *(*error)(int status);
    void (*release)(void); /* gives back what the library keeps on the GPU */
} gpu;

static void load_library(void)
{
    /* Step 1: unless that is done already, dlopen the file that getenv("GPU_LIBRARY") names. Then dlsym
     * gpu_product, gpu_sum, gpu_error and gpu_release.
     * Step 5: raise an error if any of that fails. Step 6: see that a clear undoes it. */
}

/* c = gpu_add(a, b), for two columns of doubles. */
static void add(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    /* Step 1: make floats of the doubles, call gpu.sum, and make doubles of the result. */
}

/* C = gpu_matmul(A, B) */
static void multiply(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    /* Step 2: doubles. Step 3: singles too. Step 4: check the arguments first. Step 5: check the status. */
}

/* This file is built under two names. */
void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    if (strcmp(mexFunctionName(), "gpu_add") == 0)
        add(nlhs, plhs, nrhs, prhs);
    else
        multiply(nlhs, plhs, nrhs, prhs);
}
