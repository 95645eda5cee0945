/* Leaves the product to cuBLAS. */
#include <cublas_v2.h>

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    static cublasHandle_t handle;
    const float one = 1, zero = 0;
    if (!handle)
        cublasCreate(&handle);
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
}
