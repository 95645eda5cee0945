/* Lab 4, the model answer: square tiles in shared memory, sized at launch. */

/* A block of TILE x TILE threads computes one tile of C. TILE is a template argument, so that the inner loop
 * unrolls and the launch can still choose. */
template <int TILE>
__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    extern __shared__ float tiles[];
    float *tile_a = tiles, *tile_b = tiles + TILE * TILE;

    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int base = 0; base < k; base += TILE) {
        /* A thread outside C still loads for the others. Past an edge it loads 0, which adds nothing. */
        tile_a[y * TILE + x] = row < m && base + x < k ? a[row * k + base + x] : 0;
        tile_b[y * TILE + x] = column < n && base + y < k ? b[(base + y) * n + column] : 0;
        __syncthreads(); /* the tiles are whole before anyone reads them */

        /* A warp reads one word of tile_a and adjacent words of tile_b, so no bank is asked for two. */
        for (int p = 0; p < TILE; p++)
            sum += tile_a[y * TILE + p] * tile_b[p * TILE + x];
        __syncthreads(); /* everyone has finished reading before the tiles are overwritten */
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}

template <int TILE> static void launch(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 block(TILE, TILE), grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<TILE><<<grid, block, 2 * TILE * TILE * sizeof(float)>>>(m, n, k, a, b, c);
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    if (m >= 128 && n >= 128) /* larger tiles load less, but on a small C they leave most of the GPU idle */
        launch<32>(m, n, k, a, b, c);
    else
        launch<16>(m, n, k, a, b, c);
}
