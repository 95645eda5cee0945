// Right: bands of rows in streams, pinned memory, __constant__ sizes and a NULL argument.
#include <cstring>
#include <vector>

__constant__ int width, depth;

namespace kernels
{
template <class T>
__global__ void band(int rows, const T *a, const T *b, T *c, const float *bias, T scale = 1)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (row >= rows || col >= width)
        return;
    T sum = bias ? bias[col] : 0;
    for (int p = 0; p < depth; p++)
        sum += a[row * depth + p] * b[p * width + col];
    c[row * width + col] = scale * sum;
}
} // namespace kernels

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    cudaMemcpyToSymbol(width, &n, sizeof n);
    cudaMemcpyToSymbol(depth, &k, sizeof k);
    std::vector<cudaStream_t> streams((m + 39) / 40);
    for (size_t i = 0; i < streams.size(); i++) {
        int first = 40 * i, rows = min(40, m - first);
        cudaStreamCreate(&streams[i]);
        kernels::band<<<dim3((n + 63) / 64, rows), 64, 0, streams[i]>>>(rows, a + first * k, b, c + first * n,
                                                                        NULL);
    }
    for (cudaStream_t stream : streams)
        cudaStreamDestroy(stream);
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    size_t a_bytes = 4ul * m * k, b_bytes = 4ul * k * n, c_bytes = 4ul * m * n;
    float *all, *pinned;
    cudaMalloc(&all, a_bytes + b_bytes + c_bytes);
    cudaMallocHost(&pinned, c_bytes);
    float *db = all + m * k, *dc = db + k * n;
    cudaMemcpyAsync(all, a, a_bytes, cudaMemcpyDefault);
    cudaMemcpyAsync(db, b, b_bytes, cudaMemcpyDefault);
    matmul_device(m, n, k, all, db, dc);
    cudaMemcpyAsync(pinned, dc, c_bytes, cudaMemcpyDeviceToHost);
    cudaStreamSynchronize(0);
    std::memcpy(c, pinned, c_bytes);
    cudaFreeHost(pinned);
    cudaFree(all);
}
