/* Right by other means: two transposes and geam, pointers from a kernel, and matinvBatched. */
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
    float *by_columns;
    CHECK(cudaMalloc(&by_columns, sizeof(float) * m * n));
    CHECK(cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_T, m, n, k, &one, a, k, b, n, &zero, by_columns, m));
    CHECK(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, m, &one, by_columns, m, &zero, c, n, c, n));
    CHECK(cudaFree(by_columns));
}

template <class T> __global__ void point(T **each, T *first, size_t elements)
{
    each[blockIdx.x] = first + blockIdx.x * elements;
}

template <class T> static T **pointers_to(T *first, size_t elements, int batch)
{
    T **each;
    CHECK(cudaMalloc(&each, batch * sizeof(T *)));
    point<<<batch, 1>>>(each, first, elements);
    return each;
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

void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    const cuComplex one = {1, 0}, zero = {0, 0};
    CHECK(cublasCgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, k * n, a, k, m * k,
                                    &zero, c, n, m * n, batch));
}

void invert_batch(cublasHandle_t handle, int n, int batch, const cuComplex *a, cuComplex *inverse,
                  int *singular)
{
    const cuComplex **each_a = pointers_to(a, n * n, batch);
    cuComplex **each_inverse = pointers_to(inverse, n * n, batch);
    CHECK(cublasCmatinvBatched(handle, n, each_a, n, each_inverse, n, singular, batch));
    CHECK(cudaFree(each_a));
    CHECK(cudaFree(each_inverse));
}
