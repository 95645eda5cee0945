/* The choice of a tiling, and the launch. */
#pragma once
#include "kernel.cuh"

#include <stdint.h>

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

template <class T> static void launch(int m, int n, int k, const float *a, const float *b, float *c)
{
    if (n % 4 == 0 && (uintptr_t)b % sizeof(float4) == 0)
        fast_kernel<T, 4><<<tile_count<T>(m, n), T::THREADS>>>(m, n, k, a, b, c);
    else
        fast_kernel<T, 1><<<tile_count<T>(m, n), T::THREADS>>>(m, n, k, a, b, c);
}

static void fast_multiply(int m, int n, int k, const float *a, const float *b, float *c)
{
    int device = 0, processors = 1;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);

    /* Larger tiles are faster, but harder to share out evenly. The speeds are TFLOP/s on an H100, at n = 4096. */
    double large = cost<large_tiling>(m, n, processors, 51), middle = cost<middle_tiling>(m, n, processors, 45),
           small = cost<small_tiling>(m, n, processors, 35);
    if (large <= middle && large <= small)
        launch<large_tiling>(m, n, k, a, b, c);
    else if (middle <= small)
        launch<middle_tiling>(m, n, k, a, b, c);
    else
        launch<small_tiling>(m, n, k, a, b, c);
}
