/* Lab 6: cuBLAS, in batches. Read docs/lab6.md, then check your work with `make lab6`. No GPU is needed.
 *
 * Every pointer is to device memory. Every matrix is stored row after row, and those of a batch lie one after
 * another. The inputs are read-only, and the outputs hold garbage on entry. */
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

/* C (m x n) = A (m x k) * B (k x n). */
void multiply_one(cublasHandle_t handle, int m, int n, int k, const float *a, const float *b, float *c)
{
    /* Step 1: one call of cublasSgemm. */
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
