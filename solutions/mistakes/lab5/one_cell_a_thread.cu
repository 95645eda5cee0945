// Wrong: lab 4 handed in again: tiles in shared memory, and none in registers.
__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float as[16][16], bs[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
    float acc = 0;
    for (int k0 = 0; k0 < k; k0 += 16) {
        as[y][x] = row < m && k0 + x < k ? a[row * k + k0 + x] : 0;
        bs[y][x] = col < n && k0 + y < k ? b[(k0 + y) * n + col] : 0;
        __syncthreads();
        for (int p = 0; p < 16; p++)
            acc += as[y][p] * bs[p][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = acc;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    kernel<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
}
