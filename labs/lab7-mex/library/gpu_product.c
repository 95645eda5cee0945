/* The library, on cuBLAS. It is built once with CUDA's toolkit, and once with the emulator. */
#include "gpu_product.h"

#include <cublas_v2.h>
#include <stddef.h>

static cublasHandle_t handle;
static float *workspace;
static size_t workspace_floats;

#define TRY(first_status, call)             \
    do {                                    \
        int status = (int)(call);           \
        if (status != 0)                    \
            return (first_status) + status; \
    } while (0)

/* One block holds all the operands of a call, and is kept for the next. */
static int prepare(size_t floats)
{
    if (floats > workspace_floats) {
        cudaFree(workspace);
        workspace = NULL;
        workspace_floats = 0;
        TRY(GPU_CUDA_ERRORS, cudaMalloc((void **)&workspace, floats * sizeof(float)));
        workspace_floats = floats;
    }
    if (!handle)
        TRY(GPU_CUBLAS_ERRORS, cublasCreate(&handle));
    return 0;
}

static int put(int rows, int columns, const float *from, float *to)
{
    return (int)cublasSetMatrix(columns, rows, sizeof(float), from, columns, to, columns);
}

/* It waits for the arithmetic, and so reports a failure of that too. */
static int get(int rows, int columns, const float *from, float *to)
{
    return (int)cublasGetMatrix(columns, rows, sizeof(float), from, columns, to, columns);
}

static const float one = 1, zero = 0;

int gpu_product(int m, int n, int k, const float *a, const float *b, float *c)
{
    if (m < 1 || n < 1 || k < 1 || !a || !b || !c)
        return GPU_BAD_ARGUMENT;
    size_t b_at = (size_t)m * k, c_at = b_at + (size_t)k * n;
    TRY(0, prepare(c_at + (size_t)m * n));
    TRY(GPU_CUBLAS_ERRORS, put(m, k, a, workspace));
    TRY(GPU_CUBLAS_ERRORS, put(k, n, b, workspace + b_at));
    TRY(GPU_CUBLAS_ERRORS, cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, workspace + b_at, n,
                                       workspace, k, &zero, workspace + c_at, n));
    TRY(GPU_CUBLAS_ERRORS, get(m, n, workspace + c_at, c));
    return 0;
}

int gpu_sum(int n, const float *a, const float *b, float *c)
{
    if (n < 1 || !a || !b || !c)
        return GPU_BAD_ARGUMENT;
    TRY(0, prepare(3 * (size_t)n));
    float *addend = workspace + n, *sum = addend + n;
    TRY(GPU_CUBLAS_ERRORS, put(1, n, a, workspace));
    TRY(GPU_CUBLAS_ERRORS, put(1, n, b, addend));
    TRY(GPU_CUBLAS_ERRORS,
        cublasSgeam(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, &one, workspace, n, &one, addend, n, sum, n));
    TRY(GPU_CUBLAS_ERRORS, get(1, n, sum, c));
    return 0;
}

const char *gpu_error(int status)
{
    if (status >= GPU_CUBLAS_ERRORS)
        return cublasGetStatusString((cublasStatus_t)(status - GPU_CUBLAS_ERRORS));
    if (status >= GPU_CUDA_ERRORS)
        return cudaGetErrorString((cudaError_t)(status - GPU_CUDA_ERRORS));
    return status ? "a size is under 1, or a pointer is NULL" : "no error";
}

void gpu_release(void)
{
    if (handle)
        cublasDestroy(handle);
    if (workspace)
        cudaFree(workspace);
    handle = NULL;
    workspace = NULL;
    workspace_floats = 0;
}
