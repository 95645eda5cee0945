// Wrong: a buffer is freed before the kernel uses it.
__global__ void passes(int m, int n, int k, const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= m * n)
        return;
    float sum = 0;
#pragma unroll 1
    for (int pass = 0; pass < 3; pass++)
#pragma unroll 1
        for (int p = 0; p < k; p++) {
            if ((p + i) % 3 != pass)
                continue;
            sum += a[i / n * k + p] * b[p * n + i % n];
        }
    c[i] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    passes<<<(m * n + 95) / 96, 96>>>(m, n, k, a, b, c);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *da, *db, *dc;
    cudaMalloc((void **)&da, sizeof(float) * m * k);
    cudaMalloc((void **)&db, sizeof(float) * k * n);
    cudaMalloc((void **)&dc, sizeof(float) * m * n);
    cudaMemcpy(da, a, sizeof(float) * m * k, cudaMemcpyHostToDevice);
    cudaMemcpy(db, b, sizeof(float) * k * n, cudaMemcpyHostToDevice);
    cudaFree(da);
    matmul_device(m, n, k, da, db, dc);
    if (cudaGetLastError() == cudaSuccess)
        cudaMemcpy(c, dc, sizeof(float) * m * n, cudaMemcpyDeviceToHost);
    cudaFree(db);
    cudaFree(dc);
}
