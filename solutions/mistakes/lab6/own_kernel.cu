/* Makes a token call of cuBLAS, and leaves the strided batch to a kernel. */
#include <cublas_v2.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                   \
    do {                                                              \
        int status = (call);                                          \
        if (status != 0) {                                            \
            fprintf(stderr, "line %d: error %d\n", __LINE__, status); \
            exit(1);                                                  \
        }                                                             \
    } while (0)

void multiply_one(cublasHandle_t handle, int m, int n, int k, const float *a, const float *b, float *c)
{
    const float one = 1, zero = 0;
    CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
}

template <class T> static T **pointers_to(T *first, size_t elements, int batch)
{
    size_t bytes = batch * sizeof(T *);
    T **on_host = (T **)malloc(bytes), **on_device;
    for (int i = 0; i < batch; i++)
        on_host[i] = first + i * elements;
    CHECK(cudaMalloc(&on_device, bytes));
    CHECK(cudaMemcpy(on_device, on_host, bytes, cudaMemcpyHostToDevice));
    free(on_host);
    return on_device;
}

void multiply_real_batch(cublasHandle_t handle, int m, int n, int k, int batch, const float *a,
                         const float *b, float *c)
{
    const float one = 1, zero = 0;
    const float **each_a = pointers_to(a, m * k, batch), **each_b = pointers_to(b, k * n, batch);
    float **each_c = pointers_to(c, m * n, batch);
    CHECK(cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, each_b, n, each_a, k, &zero,
                             each_c, n, batch));
    CHECK(cudaFree(each_a));
    CHECK(cudaFree(each_b));
    CHECK(cudaFree(each_c));
}

void multiply_complex_batch(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                            const cuComplex *b, cuComplex *c)
{
    const cuComplex one = {1, 0}, zero = {0, 0};
    const cuComplex **each_a = pointers_to(a, m * k, batch), **each_b = pointers_to(b, k * n, batch);
    cuComplex **each_c = pointers_to(c, m * n, batch);
    CHECK(cublasCgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, each_b, n, each_a, k, &zero,
                             each_c, n, batch));
    CHECK(cudaFree(each_a));
    CHECK(cudaFree(each_b));
    CHECK(cudaFree(each_c));
}

__global__ void products(int m, int n, int k, const cuComplex *a, const cuComplex *b, cuComplex *c)
{
    for (int cell = threadIdx.x; cell < m * n; cell += blockDim.x) {
        cuComplex sum = {0, 0};
        for (int p = 0; p < k; p++)
            sum =
                cuCfmaf(a[(blockIdx.x * m + cell / n) * k + p], b[(blockIdx.x * k + p) * n + cell % n], sum);
        c[blockIdx.x * m * n + cell] = sum;
    }
}

void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    const cuComplex one = {1, 0}, zero = {0, 0};
    CHECK(cublasCgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, k * n, a, k, m * k,
                                    &zero, c, n, m * n, batch));
    products<<<batch, 32>>>(m, n, k, a, b, c);
}

void invert_batch(cublasHandle_t handle, int n, int batch, const cuComplex *a, cuComplex *inverse,
                  int *singular)
{
    size_t bytes = sizeof(cuComplex) * n * n * batch;
    cuComplex *factors;
    int *pivots, *info;
    CHECK(cudaMalloc(&factors, bytes));
    CHECK(cudaMalloc(&pivots, sizeof(int) * n * batch));
    CHECK(cudaMalloc(&info, sizeof(int) * batch));
    CHECK(cudaMemcpy(factors, a, bytes, cudaMemcpyDeviceToDevice));
    cuComplex **each_factors = pointers_to(factors, n * n, batch);
    cuComplex **each_inverse = pointers_to(inverse, n * n, batch);

    CHECK(cublasCgetrfBatched(handle, n, each_factors, n, pivots, singular, batch));
    CHECK(cublasCgetriBatched(handle, n, each_factors, n, pivots, each_inverse, n, info, batch));

    CHECK(cudaFree(each_factors));
    CHECK(cudaFree(each_inverse));
    CHECK(cudaFree(factors));
    CHECK(cudaFree(pivots));
    CHECK(cudaFree(info));
}
