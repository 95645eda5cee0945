// Wrong: B is allocated, but never copied in.
#include <cstdio>
#include <cuda_runtime.h>

#define CHECK(call)                          \
    do {                                     \
        cudaError_t error = (call);          \
        if (error != cudaSuccess)            \
            puts(cudaGetErrorString(error)); \
    } while (0)

struct view {
    float *data;
    size_t pitch;
    __host__ __device__ float &operator()(int i, int j) const
    {
        return ((float *)((char *)data + i * pitch))[j];
    }
};

__global__ void multiply(view a, view b, view c, int3 size)
{
    int j = blockIdx.x * 32 + threadIdx.x, i = blockIdx.y * 8 + threadIdx.y;
    if (i < size.x && j < size.y) {
        float sum = 0;
        for (int p = 0; p < size.z; p++)
            sum += a(i, p) * b(p, j);
        c(i, j) = sum;
    }
}

static void launch(int m, int n, int k, view a, view b, view c)
{
    multiply<<<dim3((n + 31) / 32, (m + 7) / 8), dim3(32, 8)>>>(a, b, c, {m, n, k});
    CHECK(cudaPeekAtLastError());
}

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    launch(m, n, k, {(float *)a, 4ul * k}, {(float *)b, 4ul * n}, {c, 4ul * n});
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    view da, db, dc;
    CHECK(cudaMallocPitch(&da.data, &da.pitch, 4 * k, m));
    CHECK(cudaMallocPitch(&db.data, &db.pitch, 4 * n, k));
    CHECK(cudaMallocPitch(&dc.data, &dc.pitch, 4 * n, m));
    CHECK(cudaMemcpy2D(da.data, da.pitch, a, 4 * k, 4 * k, m, cudaMemcpyHostToDevice));
    launch(m, n, k, da, db, dc);
    CHECK(cudaMemcpy2D(c, 4 * n, dc.data, dc.pitch, 4 * n, m, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(da.data));
    CHECK(cudaFree(db.data));
    CHECK(cudaFree(dc.data));
}
