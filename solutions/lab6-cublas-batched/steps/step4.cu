/* Lab 6, after step 4. */
#include <cublas_v2.h>
#include <stdio.h>
#include <stdlib.h>

/* Stops with a message if a call of CUDA or of cuBLAS has failed. Both return 0 for success. */
#define CHECK(call)                                                   \
    do {                                                              \
        int status = (call);                                          \
        if (status != 0) {                                            \
            fprintf(stderr, "line %d: error %d\n", __LINE__, status); \
            exit(1);                                                  \
        }                                                             \
    } while (0)

/* cuBLAS reads a row-major matrix as its transpose. C' = B' A', so B goes first and nothing needs moving.
 * Each leading dimension is then the length of one of our rows. */
void multiply_one(cublasHandle_t handle, int m, int n, int k, const float *a, const float *b, float *c)
{
    const float one = 1, zero = 0;
    CHECK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
}

/* A device array of pointers to `batch` matrices that lie one after another. The host may work out device
 * addresses, so long as it does not follow them. */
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
    CHECK(cudaFree(each_a)); /* this waits for the products */
    CHECK(cudaFree(each_b));
    CHECK(cudaFree(each_c));
}

/* The transposes are plain ones: nothing is conjugated. */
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

/* A stride is the number of elements from one matrix to the next. */
void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    const cuComplex one = {1, 0}, zero = {0, 0};
    CHECK(cublasCgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, k * n, a, k, m * k,
                                    &zero, c, n, m * n, batch));
}

/* Inverts `batch` matrices of n x n. singular[i] must be 0 if matrix i has an inverse, and not 0 if it has
 * none; that inverse may then hold anything. */
void invert_batch(cublasHandle_t handle, int n, int batch, const cuComplex *a, cuComplex *inverse,
                  int *singular)
{
    /* Step 5: cublasCgetrfBatched, then cublasCgetriBatched. */
}
