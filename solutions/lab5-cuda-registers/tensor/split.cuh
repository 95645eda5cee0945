/* The two passes that make an operand of a matrix: find each line's peak, then scale and split.
 * A block takes one slab's floats. The grid has the phases along x. */
#pragma once
#include "hopper.cuh"
#include "operand.cuh"

enum { SPLIT_THREADS = 256 };
enum lines_are { ROWS_OF_A, COLUMNS_OF_B };

typedef float slab_floats[SLAB_LINES][SLAB_DEPTH + 1]; /* padded: it is walked both ways */

template <lines_are LINES>
__device__ inline void load_floats(slab_floats &floats, const float *matrix, int lines, int k)
{
#pragma unroll
    for (int turn = 0; turn < SLAB_LINES * SLAB_DEPTH / SPLIT_THREADS; turn++) {
        int t = turn * SPLIT_THREADS + threadIdx.x; /* a warp goes along a row of the matrix */
        int i = LINES == ROWS_OF_A ? t / SLAB_DEPTH : t % SLAB_LINES;
        int p = LINES == ROWS_OF_A ? t % SLAB_DEPTH : t / SLAB_LINES;
        int line = blockIdx.y * SLAB_LINES + i, depth = blockIdx.x * SLAB_DEPTH + p;
        long at = LINES == ROWS_OF_A ? (long)line * k + depth : (long)depth * lines + line;
        floats[i][p] = line < lines && depth < k ? __ldg(&matrix[at]) : 0;
    }
    __syncthreads(); /* they are read by other threads than loaded them */
}

/* The peaks start at 0. */
template <lines_are LINES> __global__ void find_peaks(const float *matrix, int lines, int k, operand out)
{
    __shared__ slab_floats floats;
    load_floats<LINES>(floats, matrix, lines, k);
    if (threadIdx.x >= SLAB_LINES)
        return;
    unsigned peak = 0;
    for (int p = 0; p < SLAB_DEPTH; p++)
        peak = max(peak, __float_as_uint(floats[threadIdx.x][p]) & 0x7fffffff);
    atomicMax(&out.peaks[blockIdx.y * SLAB_LINES + threadIdx.x], peak);
}

/* Rounds eight floats to FP16, and leaves in x what that lost. */
__device__ inline uint4 take_chunk(float (&x)[CHUNK])
{
    return {take_halves(x[0], x[1]), take_halves(x[2], x[3]), take_halves(x[4], x[5]),
            take_halves(x[6], x[7])};
}

template <lines_are LINES> __global__ void split(const float *matrix, int lines, int k, operand out)
{
    __shared__ slab_floats floats;
    load_floats<LINES>(floats, matrix, lines, k);
    slab &own = out.slabs[(long)blockIdx.y * gridDim.x + blockIdx.x];
    for (int t = threadIdx.x; t < SLAB_LINES * LOW_CHUNKS; t += SPLIT_THREADS) {
        int i = t / LOW_CHUNKS, chunk = t % LOW_CHUNKS;
        int exponent = exponent_of_scale(out.peaks[blockIdx.y * SLAB_LINES + i]);
        float x[CHUNK];
        for (int p = 0; p < CHUNK; p++)
            x[p] = times_two_to(floats[i][chunk * CHUNK + p], -exponent);
        own.chunks[i][chunk ^ i % 8] = take_chunk(x);
        own.chunks[i][(LOW_CHUNKS + chunk) ^ i % 8] = take_chunk(x);
    }
}
