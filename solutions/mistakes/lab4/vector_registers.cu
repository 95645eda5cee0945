// Right: templated 64x64 tiles, 4x4 of them in registers, and float4 where rows are aligned.
__device__ __forceinline__ float4 load4(const float *matrix, int rows, int cols, int i, int j)
{
    const float *at = matrix + i * cols + j;
    if (i < rows && j + 3 < cols && cols % 4 == 0)
        return *reinterpret_cast<const float4 *>(at);
    float part[4];
    for (int q = 0; q < 4; q++)
        part[q] = i < rows && j + q < cols ? at[q] : 0;
    return make_float4(part[0], part[1], part[2], part[3]);
}

template <int SIDE, int DEPTH>
__global__ void sgemm(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ __align__(16) float as[SIDE * DEPTH], bs[DEPTH * SIDE];
    const int t = threadIdx.x, x = t % 16 * 4, y = t / 16 * 4, top = blockIdx.y * SIDE,
              left = blockIdx.x * SIDE;
    float sums[4][4] = {};
    for (int base = 0; base < k; base += DEPTH) {
        ((float4 *)as)[t] = load4(a, m, k, top + t / 4, base + t % 4 * 4);
        ((float4 *)bs)[t] = load4(b, k, n, base + t / 16, left + x);
        __syncthreads();
        for (int p = 0; p < DEPTH; p++) {
            float4 v = *(float4 *)&bs[p * SIDE + x];
            const float across[4] = {v.x, v.y, v.z, v.w};
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += as[(y + i) * DEPTH + p] * across[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            if (top + y + i < m && left + x + j < n)
                c[(top + y + i) * n + left + x + j] = sums[i][j];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    sgemm<64, 16><<<dim3((n + 63) / 64, (m + 63) / 64), 256>>>(m, n, k, a, b, c);
}
