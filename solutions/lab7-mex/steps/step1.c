/* Lab 7 after step 1: the sum of two vectors. */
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
    if (gpu.handle)
        return;
    gpu.handle = dlopen(getenv("GPU_LIBRARY"), RTLD_NOW);
    gpu.product = dlsym(gpu.handle, "gpu_product");
    gpu.sum = dlsym(gpu.handle, "gpu_sum");
    gpu.error = dlsym(gpu.handle, "gpu_error");
    gpu.release = dlsym(gpu.handle, "gpu_release");
}

static float *floats_of(const mxArray *array)
{
    size_t count = mxGetNumberOfElements(array);
    const double *doubles = mxGetPr(array);
    float *floats = mxMalloc(count * sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)doubles[i];
    return floats;
}

static void store(const float *floats, mxArray *array)
{
    double *doubles = mxGetPr(array);
    for (size_t i = 0, count = mxGetNumberOfElements(array); i < count; i++)
        doubles[i] = floats[i];
}

/* c = gpu_add(a, b) */
static void add(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    size_t n = mxGetM(prhs[0]);
    plhs[0] = mxCreateDoubleMatrix(n, 1, mxREAL);
    load_library();
    float *c = floats_of(plhs[0]);
    gpu.sum((int)n, floats_of(prhs[0]), floats_of(prhs[1]), c);
    store(c, plhs[0]);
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
