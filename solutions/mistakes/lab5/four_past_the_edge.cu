// Wrong: a wide load tests its address, and only the first of its four floats.
__device__ float4 get4(const float *x, int rows, int cols, int r, int c)
{
    if (r < rows && c < cols && (r * cols + c) % 4 == 0)
        return *reinterpret_cast<const float4 *>(x + r * cols + c);
    float v[4];
    for (int i = 0; i < 4; i++)
        v[i] = r < rows && c + i < cols ? x[r * cols + c + i] : 0;
    return make_float4(v[0], v[1], v[2], v[3]);
}

__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float4 as[2][64][4], bs[2][16][16];
    int t = threadIdx.x, ty = t / 16, tx = t % 16, top = blockIdx.y * 64, left = blockIdx.x * 64;
    int phases = (k + 15) / 16;
    float acc[4][4] = {};
    as[0][t / 4][t % 4] = get4(a, m, k, top + t / 4, t % 4 * 4);
    bs[0][ty][tx] = get4(b, k, n, ty, left + tx * 4);
    __syncthreads();
    for (int s = 0; s < phases; s++) {
        int now = s % 2, next = 1 - now;
        float4 na = get4(a, m, k, top + t / 4, (s + 1) * 16 + t % 4 * 4);
        float4 nb = get4(b, k, n, (s + 1) * 16 + ty, left + tx * 4);
        for (int q = 0; q < 4; q++)
            for (int i = 0; i < 4; i++) {
                float4 u = as[now][ty * 4 + i][q];
                float along[4] = {u.x, u.y, u.z, u.w};
                for (int p = 0; p < 4; p++) {
                    float4 v = bs[now][q * 4 + p][tx];
                    acc[i][0] += along[p] * v.x;
                    acc[i][1] += along[p] * v.y;
                    acc[i][2] += along[p] * v.z;
                    acc[i][3] += along[p] * v.w;
                }
            }
        as[next][t / 4][t % 4] = na;
        bs[next][ty][tx] = nb;
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            if (top + ty * 4 + i < m && left + tx * 4 + j < n)
                c[(top + ty * 4 + i) * n + left + tx * 4 + j] = acc[i][j];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    kernel<<<dim3((n + 63) / 64, (m + 63) / 64), 256>>>(m, n, k, a, b, c);
}
