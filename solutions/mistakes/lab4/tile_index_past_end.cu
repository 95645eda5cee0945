// Wrong: the inner loop takes one term too many.
constexpr int T = 16;

__global__ void pipeline(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float as[2][T][T], bs[2][T][T];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * T + y, col = blockIdx.x * T + x;
    auto fetch = [=](int side, int base) {
        as[side][y][x] = row < m && base + x < k ? a[row * k + base + x] : 0;
        bs[side][y][x] = col < n && base + y < k ? b[(base + y) * n + col] : 0;
    };
    float sum = 0;
    fetch(0, 0);
    for (int base = 0, side = 0; base < k; base += T, side ^= 1) {
        __syncthreads();
        fetch(side ^ 1, base + T);
        for (int p = 0; p <= T; p++)
            sum += as[side][y][p] * bs[side][p][x];
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    pipeline<<<dim3((n + T - 1) / T, (m + T - 1) / T), dim3(T, T)>>>(m, n, k, a, b, c);
}
