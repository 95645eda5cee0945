/* Lab 4 after step 1: static tiles, for sizes that TILE divides. */

#define TILE 16

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];

    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int base = 0; base < k; base += TILE) {
        tile_a[y][x] = a[row * k + base + x];
        tile_b[y][x] = b[(base + y) * n + column];
        __syncthreads(); /* the tiles are whole before anyone reads them */
        for (int p = 0; p < TILE; p++)
            sum += tile_a[y][p] * tile_b[p][x];
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    c[row * n + column] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 block(TILE, TILE), grid(n / TILE, m / TILE);
    matmul_kernel<<<grid, block>>>(m, n, k, a, b, c);
}
