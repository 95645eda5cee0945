/* Lab 6, after step 1. */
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

/* The same for `batch` products. */
void multiply_real_batch(cublasHandle_t handle, int m, int n, int k, int batch, const float *a,
                         const float *b, float *c)
{
    /* Step 2: make three arrays of pointers on the device, call cublasSgemmBatched, and free them. */
}

void multiply_complex_batch(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                            const cuComplex *b, cuComplex *c)
{
    /* Step 3: the same with cublasCgemmBatched. */
}

void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    /* Step 4: cublasCgemmStridedBatched, which needs no arrays. */
}

/* Inverts `batch` matrices of n x n. singular[i] must be 0 if matrix i has an inverse, and not 0 if it has
 * none; that inverse may then hold anything. */
void invert_batch(cublasHandle_t handle, int n, int batch, const cuComplex *a, cuComplex *inverse,
                  int *singular)
{
    /* Step 5: cublasCgetrfBatched, then cublasCgetriBatched. */
}
