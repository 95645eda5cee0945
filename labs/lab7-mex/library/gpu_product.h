/* The shared library that a gateway loads. Every pointer is to host memory, and every size is at least 1.
 * A status of 0 means success. */
#pragma once

/* C (m x n) = A (m x k) * B (k x n), each stored row after row. */
int gpu_product(int m, int n, int k, const float *a, const float *b, float *c);

/* c = a + b, of n floats each. */
int gpu_sum(int n, const float *a, const float *b, float *c);

/* What a status means. */
const char *gpu_error(int status);

/* Gives back what the library keeps on the GPU from call to call. A later call takes it again. */
void gpu_release(void);

enum { GPU_BAD_ARGUMENT = 1, GPU_CUDA_ERRORS = 1000, GPU_CUBLAS_ERRORS = 100000 }; /* where statuses start */
