/* Lab 5 after step 1: each thread sums a column of 8 cells. */

enum { TILE = 64, DEPTH = 8, CELLS = 8, THREADS = TILE * TILE / CELLS };

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float tile_a[TILE][DEPTH], tile_b[DEPTH][TILE]; /* a float of each for every thread */

    int top = blockIdx.y * TILE, left = blockIdx.x * TILE, t = threadIdx.x;
    int y = t / TILE * CELLS, x = t % TILE; /* the thread's first cell, within the tile */
    float sums[CELLS] = {};
    for (int base = 0; base < k; base += DEPTH) {
        int i = t / DEPTH, p = t % DEPTH;
        tile_a[i][p] = top + i < m && base + p < k ? a[(top + i) * k + base + p] : 0;
        p = t / TILE;
        tile_b[p][x] = base + p < k && left + x < n ? b[(base + p) * n + left + x] : 0;
        __syncthreads(); /* the tiles are whole before anyone reads them */

        for (p = 0; p < DEPTH; p++) {
            float from_b = tile_b[p][x];
            for (i = 0; i < CELLS; i++)
                sums[i] += tile_a[y + i][p] * from_b;
        }
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    for (int i = 0; i < CELLS; i++)
        if (top + y + i < m && left + x < n)
            c[(top + y + i) * n + left + x] = sums[i];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<<<grid, THREADS>>>(m, n, k, a, b, c);
}
