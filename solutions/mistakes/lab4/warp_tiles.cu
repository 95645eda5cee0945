// Right: each warp has tiles of its own, so __syncwarp is enough, and spare warps may leave.
__global__ void by_warp(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float tiles[4][16][32];
    const int lane = threadIdx.x, top = (blockIdx.y * 4 + threadIdx.y) * 16, col = blockIdx.x * 32 + lane;
    float(*mine)[32] = tiles[threadIdx.y];
    if (top >= m)
        return;
    float sums[16] = {0};
    for (int base = 0; base < k; base += 32) {
        for (int i = 0; i < 16; i++)
            mine[i][lane] = top + i < m && base + lane < k ? a[(top + i) * k + base + lane] : 0;
        __syncwarp(); // filled
        for (int p = 0; p < 32 && base + p < k; p++) {
            float from_b = col < n ? b[(base + p) * n + col] : 0;
            for (int i = 0; i < 16; i++)
                sums[i] += mine[i][p] * from_b;
        }
        __syncwarp(); // used
    }
    for (int i = 0; i < 16; i++)
        if (top + i < m && col < n)
            c[(top + i) * n + col] = sums[i];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    by_warp<<<dim3((n + 31) / 32, (m + 63) / 64), dim3(32, 4)>>>(m, n, k, a, b, c);
}
