/* Lab 4 after the experiment of step 4: the tile of B is stored transposed, with padded rows. */

#define PADDING 1

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    extern __shared__ float tiles[];
    int tile = blockDim.x, pitch = tile + PADDING;
    float *tile_a = tiles, *tile_b = tiles + tile * tile;

    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int base = 0; base < k; base += tile) {
        tile_a[y * tile + x] = row < m && base + x < k ? a[row * k + base + x] : 0;
        tile_b[x * pitch + y] = column < n && base + y < k ? b[(base + y) * n + column] : 0;
        __syncthreads(); /* the tiles are whole before anyone reads them */
        for (int p = 0; p < tile; p++)
            sum += tile_a[y * tile + p] * tile_b[x * pitch + p];
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    int tile = 32;
    dim3 block(tile, tile), grid((n + tile - 1) / tile, (m + tile - 1) / tile);
    size_t bytes = sizeof(float) * tile * (2 * tile + PADDING);
    matmul_kernel<<<grid, block, bytes>>>(m, n, k, a, b, c);
}
