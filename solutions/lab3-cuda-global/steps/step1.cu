/* Lab 3 after step 1: the warm-up alone. */

__global__ void add_kernel(int n, const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

void vector_add(int n, const float *a, const float *b, float *c)
{
    add_kernel<<<(n + 255) / 256, 256>>>(n, a, b, c);
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
}
