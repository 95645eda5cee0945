// Wrong: the launch asks for room for one tile, and the kernel uses two.
extern __shared__ unsigned char pool[];

__global__ void slice(int m, int n, int k, const float *a, const float *b, float *c)
{
    const int side = blockDim.x, x = threadIdx.x, y = threadIdx.y;
    float *left = reinterpret_cast<float *>(pool), *right = left + side * side;
    int row = blockIdx.y * side + y, col = blockIdx.x * side + x, base = blockIdx.z * side;
    left[y * side + x] = row < m && base + x < k ? a[row * k + base + x] : 0;
    right[y * side + x] = col < n && base + y < k ? b[(base + y) * n + col] : 0;
    __syncthreads();
    if (row >= m || col >= n)
        return;
    float sum = 0;
    for (int p = 0; p < side; p++)
        sum += left[y * side + p] * right[p * side + x];
    atomicAdd(&c[row * n + col], sum);
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    const int side = 32;
    dim3 grid((n + side - 1) / side, (m + side - 1) / side, (k + side - 1) / side);
    cudaMemset(c, 0, sizeof(float) * m * n);
    slice<<<grid, dim3(side, side), side * side * sizeof(float)>>>(m, n, k, a, b, c);
}
