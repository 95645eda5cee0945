// Right: no zeros are filled in, so threads past the edge sum garbage, and throw it away.
#define W 16

__global__ void tiles(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float sa[W][W + 1];
    static __shared__ float sb[W][W];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * W + ty, col = blockIdx.x * W + tx;
    float value = 0;
    int done = 0;
    while (done < k) {
        int terms = min(W, k - done);
        if (row < m && tx < terms)
            sa[ty][tx] = a[row * k + done + tx];
        if (col < n && ty < terms)
            sb[0][ty * W + tx] = b[(done + ty) * n + col];
        __syncthreads();
        for (int p = 0; p < terms; p++)
            value += sa[ty][p] * sb[p][tx];
        __syncthreads();
        done += terms;
    }
    if (row < m && col < n)
        c[row * n + col] = value;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    tiles<<<dim3((n + W - 1) / W, (m + W - 1) / W), dim3(W, W)>>>(m, n, k, a, b, c);
}
