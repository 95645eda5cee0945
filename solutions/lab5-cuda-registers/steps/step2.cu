/* Lab 5 after step 2: each thread sums 8 x 8 cells, as outer products. */

enum { TILE = 128, DEPTH = 8, CELLS = 8, ACROSS = TILE / CELLS, THREADS = ACROSS * ACROSS };

__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float tile_a[TILE][DEPTH], tile_b[DEPTH][TILE];

    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, t = threadIdx.x;
    int y = t / ACROSS * CELLS, x = t % ACROSS * CELLS; /* the thread's first cell, within the tile */
    float sums[CELLS][CELLS] = {};
    for (int base = 0; base < k; base += DEPTH) {
        for (int turn = 0; turn < TILE * DEPTH / THREADS; turn++) {
            int at = turn * THREADS + t, i = at / DEPTH, p = at % DEPTH, q = at / TILE, j = at % TILE;
            tile_a[i][p] = top + i < m && base + p < k ? a[(top + i) * k + base + p] : 0;
            tile_b[q][j] = base + q < k && left + j < n ? b[(base + q) * n + left + j] : 0;
        }
        __syncthreads(); /* the tiles are whole before anyone reads them */

#pragma unroll
        for (int p = 0; p < DEPTH; p++) {
            float from_a[CELLS], from_b[CELLS];
            for (int i = 0; i < CELLS; i++) {
                from_a[i] = tile_a[y + i][p];
                from_b[i] = tile_b[p][x + i];
            }
            for (int i = 0; i < CELLS; i++)
                for (int j = 0; j < CELLS; j++)
                    sums[i][j] += from_a[i] * from_b[j];
        }
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    for (int i = 0; i < CELLS; i++)
        for (int j = 0; j < CELLS; j++)
            if (top + y + i < m && left + x + j < n)
                c[(top + y + i) * n + left + x + j] = sums[i][j];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<<<grid, THREADS>>>(m, n, k, a, b, c);
}
