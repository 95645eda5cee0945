/* The choice of a tiling, and the launch. */
#pragma once
#include "kernel.cuh"
#include "slices.cuh"
#include "workspace.cuh"

#include <stdint.h>

/* Rows, columns and depth of a block's tile; rows and columns of a thread's; blocks on a multiprocessor.
 * On an H100, tiles of 128 x 128 and 128 x 256 were 3 to 12% slower than the large one. */
using large_tiling = tiling<64, 128, 16, 8, 8, 4>;
using middle_tiling = tiling<64, 64, 16, 4, 8, 4>;
using small_tiling = tiling<32, 32, 32, 4, 4, 4>;

template <class T> static long tile_count(int m, int n)
{
    return (long)pieces(m, T::ROWS) * pieces(n, T::COLUMNS);
}

/* The busiest multiprocessor's time, in no particular unit. */
template <class T> static double cost(int m, int n, int processors, double speed)
{
    return pieces(tile_count<T>(m, n), processors) * T::ROWS * T::COLUMNS / speed;
}

template <class T>
static void launch(int m, int n, int k, const float *a, const float *b, float *c, int processors)
{
    int slices = slice_count(m, n, k, tile_count<T>(m, n) * T::THREADS / 32, processors);
    float *products = slices > 1 ? (float *)workspace(sizeof(float) * slices * m * n) : nullptr;
    dim3 grid(tile_count<T>(m, n), products ? slices : 1); /* with no room for them, one slice will do */
    if (n % 4 == 0 && (uintptr_t)b % sizeof(float4) == 0)
        fast_kernel<T, 4><<<grid, T::THREADS>>>(m, n, k, a, b, products ? products : c);
    else
        fast_kernel<T, 1><<<grid, T::THREADS>>>(m, n, k, a, b, products ? products : c);
    if (products)
        add_slices<<<pieces(m * n, ADDING_THREADS), ADDING_THREADS>>>(m * n, slices, products, c);
}

static void fast_multiply(int m, int n, int k, const float *a, const float *b, float *c)
{
    int device = 0, processors = 1;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);

    /* Larger tiles are faster, but harder to share out evenly. These are an H100's TFLOP/s at n = 4096. */
    double large = cost<large_tiling>(m, n, processors, 51);
    double middle = cost<middle_tiling>(m, n, processors, 45);
    double small = cost<small_tiling>(m, n, processors, 35);
    if (large <= middle && large <= small)
        launch<large_tiling>(m, n, k, a, b, c, processors);
    else if (middle <= small)
        launch<middle_tiling>(m, n, k, a, b, c, processors);
    else
        launch<small_tiling>(m, n, k, a, b, c, processors);
}
