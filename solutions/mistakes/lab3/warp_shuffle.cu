// Right: a warp for each element; lanes leave the loop at different times, then shuffle.
__device__ float warp_sum(float x)
{
    for (int step = warpSize / 2; step > 0; step /= 2)
        x += __shfl_down_sync(0xffffffff, x, step);
    return x;
}

__global__ void __launch_bounds__(128) dot(int m, int n, int k, const float *a, const float *b, float *c)
{
    int lane = threadIdx.x % 32, element = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (element >= m * n)
        return;
    float sum = 0;
    for (int p = lane; p < k; p += 32)
        sum += __ldg(&a[element / n * k + p]) * __ldg(&b[p * n + element % n]);
    sum = warp_sum(sum);
    if (lane == 0)
        c[element] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    const int warps = 4;
    dot<<<(m * n + warps - 1) / warps, 32 * warps>>>(m, n, k, a, b, c);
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
