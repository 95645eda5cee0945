// Wrong: the sums are of columns 16 apart, but are stored side by side.
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float as[64][16], bs[16][64];
    int t = threadIdx.x, ty = t / 16, tx = t % 16, top = blockIdx.y * 64, left = blockIdx.x * 64;
    float acc[4][4] = {};
    for (int k0 = 0; k0 < k; k0 += 16) {
        for (int e = t; e < 64 * 16; e += 256) {
            as[e / 16][e % 16] = top + e / 16 < m && k0 + e % 16 < k ? a[(top + e / 16) * k + k0 + e % 16] : 0;
            bs[e / 64][e % 64] = k0 + e / 64 < k && left + e % 64 < n ? b[(k0 + e / 64) * n + left + e % 64] : 0;
        }
        __syncthreads();
        for (int p = 0; p < 16; p++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    acc[i][j] += as[ty + 16 * i][p] * bs[p][tx + 16 * j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) {
            int row = top + ty + 16 * i, col = left + 4 * tx + j;
            if (row < m && col < n)
                c[row * n + col] = acc[i][j];
        }
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    kernel<<<dim3((n + 63) / 64, (m + 63) / 64), 256>>>(m, n, k, a, b, c);
}
