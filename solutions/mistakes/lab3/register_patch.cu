// Right: each thread keeps a 4x4 patch in registers; at the edges, several store the same value.
__global__ void patch(int m, int n, int k, const float *a, const float *b, float *c)
{
    int top = 4 * (blockIdx.y * blockDim.y + threadIdx.y), left = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    float sums[4][4] = {};
    for (int p = 0; p < k; p++)
#pragma unroll
        for (int i = 0; i < 4; i++)
#pragma unroll
            for (int j = 0; j < 4; j++)
                sums[i][j] += a[min(top + i, m - 1) * k + p] * b[p * n + min(left + j, n - 1)];
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[min(top + i, m - 1) * n + min(left + j, n - 1)] = sums[i][j];
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    patch<<<dim3((n + 31) / 32, (m + 31) / 32), dim3(8, 8)>>>(m, n, k, a, b, c);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *da, *db, *dc;
    cudaMalloc((void **)&da, sizeof(float) * m * k);
    cudaMalloc((void **)&db, sizeof(float) * k * n);
    cudaMalloc((void **)&dc, sizeof(float) * m * n);
    cudaMemcpy(da, a, sizeof(float) * m * k, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof(float) * k * n, cudaMemcpyHostToDevice);
    matmul_device(m, n, k, da, db, dc);
    if (cudaGetLastError() == cudaSuccess)
        cudaMemcpy(c, dc, sizeof(float) * m * n, cudaMemcpyDeviceToHost);
    cudaFree(da);
    cudaFree(db);
    cudaFree(dc);
}
