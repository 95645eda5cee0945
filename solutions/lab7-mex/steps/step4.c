/* Lab 7 after step 4: the arguments are checked. */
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

static void check_arguments(int nlhs, int nrhs, const mxArray *prhs[])
{
    if (nrhs != 2 || nlhs > 1)
        mexErrMsgIdAndTxt("gpu_matmul:count", "give two matrices, and take one result");
    for (int i = 0; i < 2; i++) {
        if (!mxIsDouble(prhs[i]) && !mxIsSingle(prhs[i]))
            mexErrMsgIdAndTxt("gpu_matmul:class", "argument %d must be double or single", i + 1);
        if (mxIsComplex(prhs[i]))
            mexErrMsgIdAndTxt("gpu_matmul:complex", "argument %d must be real", i + 1);
        if (mxIsSparse(prhs[i]))
            mexErrMsgIdAndTxt("gpu_matmul:sparse", "argument %d must be full", i + 1);
        if (mxGetNumberOfDimensions(prhs[i]) != 2)
            mexErrMsgIdAndTxt("gpu_matmul:dimensions", "argument %d must have two dimensions", i + 1);
        if (mxGetM(prhs[i]) > INT_MAX || mxGetN(prhs[i]) > INT_MAX)
            mexErrMsgIdAndTxt("gpu_matmul:size", "argument %d is too large for the library", i + 1);
    }
}

/* A single array's own elements, or floats made from a double one's. What mxMalloc gives is freed when the
 * gateway ends, even by an error. */
static float *floats_of(const mxArray *array)
{
    if (mxIsSingle(array))
        return mxGetData(array);
    size_t count = mxGetNumberOfElements(array);
    const double *doubles = mxGetPr(array);
    float *floats = mxMalloc(count * sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)doubles[i];
    return floats;
}

/* Puts the floats into the array, unless they are its own. */
static void store(const float *floats, mxArray *array)
{
    if (mxIsSingle(array))
        return;
    double *doubles = mxGetPr(array);
    for (size_t i = 0, count = mxGetNumberOfElements(array); i < count; i++)
        doubles[i] = floats[i];
}

/* Zeros, which is the answer already if an input is empty. As in MATLAB, one single makes the result single.
 */
static mxArray *new_result(size_t rows, size_t columns, const mxArray *prhs[])
{
    bool is_single = mxIsSingle(prhs[0]) || mxIsSingle(prhs[1]);
    return mxCreateNumericMatrix(rows, columns, is_single ? mxSINGLE_CLASS : mxDOUBLE_CLASS, mxREAL);
}

/* c = gpu_add(a, b) */
static void add(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    check_arguments(nlhs, nrhs, prhs);
    size_t n = mxGetM(prhs[0]);
    if (mxGetM(prhs[1]) != n || mxGetN(prhs[0]) != 1 || mxGetN(prhs[1]) != 1)
        mexErrMsgIdAndTxt("gpu_matmul:size", "give two columns of the same length");
    plhs[0] = new_result(n, 1, prhs);
    if (mxIsEmpty(prhs[0]) || mxIsEmpty(prhs[1]))
        return;
    load_library();
    float *c = floats_of(plhs[0]);
    gpu.sum((int)n, floats_of(prhs[0]), floats_of(prhs[1]), c);
    store(c, plhs[0]);
}

/* C = gpu_matmul(A, B). Read row after row, a matrix that is stored column after column is its transpose. So
 * asking the library for C' = B' * A' needs no element to move. */
static void multiply(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    check_arguments(nlhs, nrhs, prhs);
    size_t m = mxGetM(prhs[0]), k = mxGetN(prhs[0]), n = mxGetN(prhs[1]);
    if (mxGetM(prhs[1]) != k)
        mexErrMsgIdAndTxt("gpu_matmul:size", "A has %zu columns, but B has %zu rows", k, mxGetM(prhs[1]));
    plhs[0] = new_result(m, n, prhs);
    if (mxIsEmpty(prhs[0]) || mxIsEmpty(prhs[1]))
        return;
    load_library();
    float *c = floats_of(plhs[0]);
    gpu.product((int)n, (int)m, (int)k, floats_of(prhs[1]), floats_of(prhs[0]), c);
    store(c, plhs[0]);
}

/* This file is built under two names. */
void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    if (strcmp(mexFunctionName(), "gpu_add") == 0)
        add(nlhs, plhs, nrhs, prhs);
    else
        multiply(nlhs, plhs, nrhs, prhs);
}
