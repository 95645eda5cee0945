/* Wrong: casts what mxGetPr gives to float *, which converts nothing. */
#include <dlfcn.h>
#include <limits.h>
#include <mex.h>
#include <stdlib.h>

static struct {
    void *handle;
    int (*product)(int m, int n, int k, const float *a, const float *b, float *c);
    const char *(*error)(int status);
    void (*release)(void);
} gpu;

static void unload_library(void)
{
    gpu.release();
    dlclose(gpu.handle);
    gpu.handle = NULL;
}

static void load_library(void)
{
    if (gpu.handle)
        return;
    const char *path = getenv("GPU_LIBRARY");
    void *handle = path ? dlopen(path, RTLD_NOW) : NULL;
    if (!handle)
        mexErrMsgIdAndTxt("gpu_matmul:library", "cannot load the GPU library: %s",
                          path ? dlerror() : "GPU_LIBRARY is not set");
    gpu.product = dlsym(handle, "gpu_product");
    gpu.error = dlsym(handle, "gpu_error");
    gpu.release = dlsym(handle, "gpu_release");
    if (!gpu.product || !gpu.error || !gpu.release) {
        dlclose(handle);
        mexErrMsgIdAndTxt("gpu_matmul:library", "%s lacks a function of the GPU library", path);
    }
    gpu.handle = handle;
    mexAtExit(unload_library);
}

static void check_status(int status)
{
    if (status != 0)
        mexErrMsgIdAndTxt("gpu_matmul:cuda", "the GPU failed: %s", gpu.error(status));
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

static void store(const float *floats, mxArray *array)
{
    if (mxIsSingle(array))
        return;
    double *doubles = mxGetPr(array);
    for (size_t i = 0, count = mxGetNumberOfElements(array); i < count; i++)
        doubles[i] = floats[i];
}

static mxArray *new_result(size_t rows, size_t columns, const mxArray *prhs[])
{
    bool is_single = mxIsSingle(prhs[0]) || mxIsSingle(prhs[1]);
    return mxCreateNumericMatrix(rows, columns, is_single ? mxSINGLE_CLASS : mxDOUBLE_CLASS, mxREAL);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    check_arguments(nlhs, nrhs, prhs);
    if (mexFunctionName()[4] == 'a') /* the warm-up is left out */
        return;
    size_t m = mxGetM(prhs[0]), k = mxGetN(prhs[0]), n = mxGetN(prhs[1]);
    if (mxGetM(prhs[1]) != k)
        mexErrMsgIdAndTxt("gpu_matmul:size", "A has %zu columns, but B has %zu rows", k, mxGetM(prhs[1]));
    plhs[0] = new_result(m, n, prhs);
    if (mxIsEmpty(prhs[0]) || mxIsEmpty(prhs[1]))
        return;
    load_library();
    float *c = floats_of(plhs[0]);
    check_status(gpu.product((int)n, (int)m, (int)k, (float *)mxGetPr(prhs[1]), floats_of(prhs[0]), c));
    store(c, plhs[0]);
}
