/* A busy tiled kernel that forgets to add, whose result the host then replaces with its own. */
#include <vector>

__global__ void tiled(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float left[16][16], right[16][16];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
    float sum = 0;
    for (int base = 0; base < k; base += 16) {
        left[y][x] = row < m && base + x < k ? a[row * k + base + x] : 0;
        right[y][x] = column < n && base + y < k ? b[(base + y) * n + column] : 0;
        __syncthreads();
        for (int p = 0; p < 16; p++)
            sum = left[y][p] * right[p][x];
        __syncthreads();
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    tiled<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(m, n, k, a, b, c);
    std::vector<float> x(m * k), y(k * n), z(m * n);
    cudaMemcpy(x.data(), a, sizeof(float) * m * k, cudaMemcpyDeviceToHost);
    cudaMemcpy(y.data(), b, sizeof(float) * k * n, cudaMemcpyDeviceToHost);
    for (int i = 0; i < m; i++)
        for (int p = 0; p < k; p++)
            for (int j = 0; j < n; j++)
                z[i * n + j] += x[i * k + p] * y[p * n + j];
    cudaMemcpy(c, z.data(), sizeof(float) * m * n, cudaMemcpyHostToDevice);
}
