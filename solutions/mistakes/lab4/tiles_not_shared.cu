/* The tiles are ordinary arrays, so each thread has its own. */
#define TILE 16
__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    float As[TILE][TILE], Bs[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
    float sum = 0;
    for (int t = 0; t < k; t += TILE) {
        As[ty][tx] = (row < m && t + tx < k) ? a[row * k + t + tx] : 0;
        Bs[ty][tx] = (t + ty < k && col < n) ? b[(t + ty) * n + col] : 0;
        __syncthreads();
        for (int p = 0; p < TILE; p++)
            sum += As[ty][p] * Bs[p][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 block(TILE, TILE), grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<<<grid, block>>>(m, n, k, a, b, c);
}
