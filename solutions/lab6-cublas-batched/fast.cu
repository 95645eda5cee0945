/* Lab 6, for the benchmark: a kernel of our own for complex products of 5 x 5, and the model answer
 * otherwise.
 *
 * Such a product does 1000 flops on 600 bytes, so memory sets the limit. The whole art is to read and write
 * each byte once, in full sectors, with enough loads in flight. */
#define multiply_strided multiply_strided_by_library
#include "model.cu"
#undef multiply_strided

enum { SIDE = 5, CELLS = SIDE * SIDE, PRODUCTS_A_BLOCK = 32, THREADS = PRODUCTS_A_BLOCK * SIDE };

/* A block's matrices are one run of memory, which its threads copy side by side. Then each thread computes
 * one row of one product, and the results go out the same way. */
__global__ void __launch_bounds__(THREADS)
    products_5x5(int batch, const cuComplex *__restrict__ a, const cuComplex *__restrict__ b,
                 cuComplex *__restrict__ c)
{
    __shared__ cuComplex rows[THREADS * SIDE], tile_b[THREADS * SIDE];
    size_t first = (size_t)blockIdx.x * PRODUCTS_A_BLOCK * CELLS;
    int cells = min(PRODUCTS_A_BLOCK, batch - (int)blockIdx.x * PRODUCTS_A_BLOCK) * CELLS;
#pragma unroll
    for (int turn = 0; turn < SIDE; turn++) {
        int i = turn * THREADS + threadIdx.x;
        if (i < cells) { /* streaming loads: nothing is read twice, so nothing need stay in the cache */
            rows[i] = __ldcs(a + first + i);
            tile_b[i] = __ldcs(b + first + i);
        }
    }
    __syncthreads(); /* the matrices are whole */

    if ((int)threadIdx.x * SIDE < cells) {
        cuComplex *row = rows + threadIdx.x * SIDE, sums[SIDE] = {};
        const cuComplex *own_b = tile_b + threadIdx.x / SIDE * CELLS;
        for (int p = 0; p < SIDE; p++)
            for (int j = 0; j < SIDE; j++)
                sums[j] = cuCfmaf(row[p], own_b[p * SIDE + j], sums[j]);
        for (int j = 0; j < SIDE; j++) /* nobody else needs this row of A, so the row of C replaces it */
            row[j] = sums[j];
    }
    __syncthreads(); /* the results are whole */

#pragma unroll
    for (int turn = 0; turn < SIDE; turn++) {
        int i = turn * THREADS + threadIdx.x;
        if (i < cells)
            c[first + i] = rows[i];
    }
}

void multiply_strided(cublasHandle_t handle, int m, int n, int k, int batch, const cuComplex *a,
                      const cuComplex *b, cuComplex *c)
{
    if (m == SIDE && n == SIDE && k == SIDE)
        products_5x5<<<(batch + PRODUCTS_A_BLOCK - 1) / PRODUCTS_A_BLOCK, THREADS>>>(batch, a, b, c);
    else
        multiply_strided_by_library(handle, m, n, k, batch, a, b, c);
}
