/* Lab 3, the model answer: a thread for each cell of C, with x along the rows of memory. */
#include <stdio.h>
#include <stdlib.h>

/* Stops with a message if a CUDA call has failed. */
#define CHECK(call)                                                                \
    do {                                                                           \
        cudaError_t error = (call);                                                \
        if (error != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(error)); \
            exit(1);                                                               \
        }                                                                          \
    } while (0)

/* Enough blocks to cover count, so the last may hang over the edge. */
static int blocks_for(int count, int block)
{
    return (count + block - 1) / block;
}

__global__ void add_kernel(int n, const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

void vector_add(int n, const float *a, const float *b, float *c)
{
    add_kernel<<<blocks_for(n, 256), 256>>>(n, a, b, c);
}

/* A warp is 32 neighbours in x. With x as the column, they read one element of A and 32 adjacent ones of B.
 */
__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int p = 0; p < k; p++)
        sum += a[row * k + p] * b[p * n + column];
    c[row * n + column] = sum;
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    dim3 block(32, 16), grid(blocks_for(n, block.x), blocks_for(m, block.y));
    matmul_kernel<<<grid, block>>>(m, n, k, a, b, c);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    size_t a_bytes = sizeof(float) * m * k, b_bytes = sizeof(float) * k * n, c_bytes = sizeof(float) * m * n;
    float *device_a, *device_b, *device_c;
    CHECK(cudaMalloc(&device_a, a_bytes));
    CHECK(cudaMalloc(&device_b, b_bytes));
    CHECK(cudaMalloc(&device_c, c_bytes));
    CHECK(cudaMemcpy(device_a, a, a_bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(device_b, b, b_bytes, cudaMemcpyHostToDevice));

    matmul_device(m, n, k, device_a, device_b, device_c);
    CHECK(cudaGetLastError()); /* a refused launch says so only here */

    CHECK(cudaMemcpy(c, device_c, c_bytes, cudaMemcpyDeviceToHost)); /* this waits for the kernel */
    CHECK(cudaFree(device_a));
    CHECK(cudaFree(device_b));
    CHECK(cudaFree(device_c));
}
