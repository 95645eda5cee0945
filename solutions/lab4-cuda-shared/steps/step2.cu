/* Lab 4 after step 2: tiles sized at launch, for sizes that they divide. */

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    extern __shared__ float tiles[];
    int tile = blockDim.x;
    float *tile_a = tiles, *tile_b = tiles + tile * tile;

    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int base = 0; base < k; base += tile) {
        tile_a[y * tile + x] = a[row * k + base + x];
        tile_b[y * tile + x] = b[(base + y) * n + column];
        __syncthreads(); /* the tiles are whole before anyone reads them */
        for (int p = 0; p < tile; p++)
            sum += tile_a[y * tile + p] * tile_b[p * tile + x];
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    c[row * n + column] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    int tile = 16;
    dim3 block(tile, tile), grid(n / tile, m / tile);
    matmul_kernel<<<grid, block, 2 * tile * tile * sizeof(float)>>>(m, n, k, a, b, c);
}
