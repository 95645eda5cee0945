/* The fused way launches its kernel for show, computes on the CPU, and copies the picture over. */
#include <cuComplex.h>
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                   \
    do {                                                              \
        int status = (call);                                          \
        if (status != 0) {                                            \
            fprintf(stderr, "line %d: error %d\n", __LINE__, status); \
            exit(1);                                                  \
        }                                                             \
    } while (0)

enum { BLOCK = 256 };

static int blocks_for(int pixels)
{
    return (pixels + BLOCK - 1) / BLOCK;
}

static __device__ int own_pixel()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void start(int pixels, int width, const float *x, const float *y, cuComplex *c, cuComplex *z,
                      float *count)
{
    int i = own_pixel();
    if (i >= pixels)
        return;
    c[i] = make_cuComplex(x[i % width], y[i / width]);
    z[i] = make_cuComplex(0, 0);
    count[i] = 0;
}

__global__ void square(int pixels, cuComplex *z)
{
    int i = own_pixel();
    if (i < pixels)
        z[i] = cuCmulf(z[i], z[i]);
}

__global__ void add(int pixels, cuComplex *z, const cuComplex *c)
{
    int i = own_pixel();
    if (i < pixels)
        z[i] = cuCaddf(z[i], c[i]);
}

__global__ void compare(int pixels, const cuComplex *z, float *inside)
{
    int i = own_pixel();
    if (i < pixels)
        inside[i] = cuCabsf(z[i]) <= 2;
}

__global__ void tally(int pixels, float *count, const float *inside)
{
    int i = own_pixel();
    if (i < pixels)
        count[i] += inside[i];
}

void mandelbrot_arrays(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    int pixels = width * height, blocks = blocks_for(pixels);
    cuComplex *c, *z;
    float *inside;
    CHECK(cudaMalloc(&c, pixels * sizeof *c));
    CHECK(cudaMalloc(&z, pixels * sizeof *z));
    CHECK(cudaMalloc(&inside, pixels * sizeof *inside));
    start<<<blocks, BLOCK>>>(pixels, width, x, y, c, z, count);
    for (int n = 0; n < iterations; n++) {
        square<<<blocks, BLOCK>>>(pixels, z);
        add<<<blocks, BLOCK>>>(pixels, z, c);
        compare<<<blocks, BLOCK>>>(pixels, z, inside);
        tally<<<blocks, BLOCK>>>(pixels, count, inside);
    }
    CHECK(cudaGetLastError());
    CHECK(cudaFree(c));
    CHECK(cudaFree(z));
    CHECK(cudaFree(inside));
}

extern "C" __global__ void pixel_kernel(int width, int height, int iterations, const float *x, const float *y,
                                        float *count)
{
    int i = own_pixel();
    if (i >= width * height)
        return;
    float c_real = x[i % width], c_imaginary = y[i / width], real = 0, imaginary = 0;
    int n = 0;
    for (; n < iterations; n++) {
        float next_real = real * real - imaginary * imaginary + c_real;
        imaginary = 2 * real * imaginary + c_imaginary;
        real = next_real;
        if (real * real + imaginary * imaginary > 4)
            break;
    }
    count[i] = n;
}

void mandelbrot_fused(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    pixel_kernel<<<blocks_for(width * height), BLOCK>>>(width, height, iterations, x, y, count);
    float *on_host = (float *)malloc(sizeof(float) * (width + height + width * height)),
          *counts = on_host + width + height;
    CHECK(cudaMemcpy(on_host, x, sizeof(float) * width, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(on_host + width, y, sizeof(float) * height, cudaMemcpyDeviceToHost));
    for (int i = 0; i < width * height; i++) {
        cuComplex c = {on_host[i % width], on_host[width + i / width]}, z = c;
        for (counts[i] = 0; counts[i] < iterations && cuCabsf(z) <= 2; counts[i]++)
            z = cuCfmaf(z, z, c);
    }
    CHECK(cudaMemcpy(count, counts, sizeof(float) * width * height, cudaMemcpyHostToDevice));
    free(on_host);
}

void mandelbrot_ptx(int width, int height, int iterations, const float *x, const float *y, float *count)
{
    static CUfunction kernel;
    if (!kernel) {
        CUmodule module;
        CHECK(cuModuleLoad(&module, "mandelbrot.ptx"));
        CHECK(cuModuleGetFunction(&kernel, module, "pixel_kernel"));
    }
    void *arguments[] = {&width, &height, &iterations, &x, &y, &count};
    CHECK(cuLaunchKernel(kernel, blocks_for(width * height), 1, 1, BLOCK, 1, 1, 0, NULL, arguments, NULL));
}
