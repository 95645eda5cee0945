/* Lab 6, for the benchmark: a kernel of our own for complex products of 5 x 5, and the model answer
 * otherwise.
 *
 * Such a product does 1000 flops on 600 bytes, so memory sets the limit. The whole art is to read and write
 * each byte once, in full sectors, with enough loads in flight. */
#define multiply_strided multiply_strided_by_library
#include "model.cu"
#undef multiply_strided

#include <cuda_pipeline.h>
#include <stdint.h>

enum { SIDE = 5, CELLS = SIDE * SIDE, PRODUCTS_A_BLOCK = 32, THREADS = PRODUCTS_A_BLOCK * SIDE };

/* Nobody else needs this row of A, so the row of C replaces it. */
__device__ inline void multiply_row(cuComplex *row, const cuComplex *b)
{
    cuComplex sums[SIDE] = {};
    for (int p = 0; p < SIDE; p++)
        for (int j = 0; j < SIDE; j++)
            sums[j] = cuCfmaf(row[p], b[p * SIDE + j], sums[j]);
    for (int j = 0; j < SIDE; j++)
        row[j] = sums[j];
}

/* A block's matrices are one run of memory, which its threads copy side by side, a Piece at a time. The
 * copies pass through no register, so all of them are in flight at once. Then each thread computes one row of
 * one product, and the results go out the same way. */
template <class Piece>
__global__ void __launch_bounds__(THREADS) products_5x5(int batch, const Piece *a, const Piece *b, Piece *c)
{
    constexpr int WIDTH = sizeof(Piece) == sizeof(float4) ? 2 : 1; /* complex numbers in a piece */
    constexpr int PIECES = PRODUCTS_A_BLOCK * CELLS / WIDTH;
    __shared__ Piece rows[PIECES], tile_b[PIECES];
    size_t first = (size_t)blockIdx.x * PIECES;
    int products = min(PRODUCTS_A_BLOCK, batch - (int)blockIdx.x * PRODUCTS_A_BLOCK);
    int pieces = products * CELLS / WIDTH, own = threadIdx.x / SIDE;
#pragma unroll 1 /* unrolled, these loops take over 32 registers, and a multiprocessor holds fewer blocks */
    for (int i = threadIdx.x; i < pieces; i += THREADS) {
        __pipeline_memcpy_async(&rows[i], &a[first + i], sizeof(Piece));
        __pipeline_memcpy_async(&tile_b[i], &b[first + i], sizeof(Piece));
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads(); /* the matrices are whole */

    if (own < products)
        multiply_row((cuComplex *)rows + threadIdx.x * SIDE, (const cuComplex *)tile_b + own * CELLS);
    __syncthreads(); /* the results are whole */

#pragma unroll 1
    for (int i = threadIdx.x; i < pieces; i += THREADS)
        c[first + i] = rows[i];
}

void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    int blocks = (batch + PRODUCTS_A_BLOCK - 1) / PRODUCTS_A_BLOCK;
    bool is_aligned = ((uintptr_t)a | (uintptr_t)b | (uintptr_t)c) % sizeof(float4) == 0;
    if (m != SIDE || n != SIDE || k != SIDE)
        multiply_strided_by_library(handle, m, n, k, batch, a, b, c);
    else if (is_aligned && batch % 2 == 0) /* two matrices are 25 pieces of 16 bytes */
        products_5x5<<<blocks, THREADS>>>(batch, (const float4 *)a, (const float4 *)b, (float4 *)c);
    else
        products_5x5<<<blocks, THREADS>>>(batch, a, b, c);
}
