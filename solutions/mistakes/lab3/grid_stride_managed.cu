// Right: a grid-stride loop over managed memory, filled by the C++ library.
#include <algorithm>

__global__ void product(int m, int n, int k, const float *a, const float *b, float *c)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < m * n; i += gridDim.x * blockDim.x) {
        float sum = 0;
        int p = 0;
        do
            sum = fmaf(a[i / n * k + p], b[p * n + i % n], sum);
        while (++p < k);
        c[i] = sum;
    }
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    product<<<24, 128>>>(m, n, k, a, b, c);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *ua, *ub, *uc;
    cudaMallocManaged(&ua, sizeof(float) * m * k);
    cudaMallocManaged(&ub, sizeof(float) * k * n);
    cudaMallocManaged(&uc, sizeof(float) * m * n);
    std::copy(a, a + m * k, ua);
    std::copy(b, b + k * n, ub);
    matmul_device(m, n, k, ua, ub, uc);
    cudaDeviceSynchronize();
    for (int i = 0; i < m * n; i++)
        c[i] = uc[i];
    for (float *p : {ua, ub, uc})
        cudaFree(p);
}
