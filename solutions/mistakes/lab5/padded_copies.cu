// Right: the inputs are first copied into whole tiles, so that the kernel loads without any test.
__global__ void pad(const float *x, int rows, int cols, float *out, int pitch)
{
    int r = blockIdx.y, c = blockIdx.x * 64 + threadIdx.x;
    out[r * pitch + c] = r < rows && c < cols ? x[r * cols + c] : 0;
}

static float *padded(const float *x, int rows, int cols)
{
    int height = (rows + 63) / 64 * 64, pitch = (cols + 63) / 64 * 64;
    float *out;
    cudaMalloc(&out, sizeof(float) * height * pitch);
    pad<<<dim3(pitch / 64, height), 64>>>(x, rows, cols, out, pitch);
    return out;
}

__device__ float4 get4(const float *x, int cols, int r, int c)
{
    return *reinterpret_cast<const float4 *>(x + r * ((cols + 63) / 64 * 64) + c);
}

__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float4 as[2][64][4], bs[2][16][16];
    int t = threadIdx.x, ty = t / 16, tx = t % 16, top = blockIdx.y * 64, left = blockIdx.x * 64;
    int phases = (k + 15) / 16;
    float acc[4][4] = {};
    as[0][t / 4][t % 4] = get4(a, k, top + t / 4, t % 4 * 4);
    bs[0][ty][tx] = get4(b, n, ty, left + tx * 4);
    __syncthreads();
    for (int s = 0; s < phases; s++) {
        int now = s % 2, next = 1 - now, ahead = min(s + 1, phases - 1) * 16;
        float4 na = get4(a, k, top + t / 4, ahead + t % 4 * 4);
        float4 nb = get4(b, n, ahead + ty, left + tx * 4);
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
    float *pa = padded(a, m, k), *pb = padded(b, k, n);
    kernel<<<dim3((n + 63) / 64, (m + 63) / 64), 256>>>(m, n, k, pa, pb, c);
    cudaFree(pa);
    cudaFree(pb);
}
