/* The host's part: find room for the split matrices, and launch the passes in order. */
#pragma once
#include "../fast/workspace.cuh"
#include "product.cuh"
#include "split.cuh"

enum { MAX_GRID_Y = 65535 };

template <lines_are LINES>
static void make_operand(const float *matrix, int lines, int k, dim3 slabs, operand out)
{
    find_peaks<LINES><<<slabs, SPLIT_THREADS>>>(matrix, lines, k, out);
    split<LINES><<<slabs, SPLIT_THREADS>>>(matrix, lines, k, out);
}

/* Returns null once C is right, or else what stood in the way. It waits for the GPU, to learn which. */
static const char *tensor_multiply(int m, int n, int k, const float *a, const float *b, float *c)
{
    int down = pieces(m, TENSOR_ROWS), across = pieces(n, TENSOR_COLUMNS), phases = pieces(k, SLAB_DEPTH);
    dim3 a_slabs(phases, down), b_slabs(phases, across * CONSUMERS);
    if (a_slabs.y > MAX_GRID_Y || b_slabs.y > MAX_GRID_Y)
        return "C is too long for the split's grid";
    size_t slab_count = (size_t)phases * (a_slabs.y + b_slabs.y);
    size_t word_bytes = sizeof(unsigned) * (1 + SLAB_LINES * (a_slabs.y + b_slabs.y));

    /* The slabs of A and of B; then one word for doubt, and the peaks of A and of B. */
    slab *slabs = (slab *)workspace(slab_count * sizeof(slab) + word_bytes);
    if (!slabs)
        return "the GPU has no room for the split matrices";
    unsigned *words = (unsigned *)(slabs + slab_count), has_doubt = true;
    operand split_a = {slabs, words + 1};
    operand split_b = {slabs + (size_t)phases * a_slabs.y, split_a.peaks + SLAB_LINES * a_slabs.y};

    cudaMemsetAsync(words, 0, word_bytes);
    make_operand<ROWS_OF_A>(a, m, k, a_slabs, split_a);
    make_operand<COLUMNS_OF_B>(b, n, k, b_slabs, split_b);
    cudaFuncSetAttribute(tensor_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(ring));
    tensor_kernel<<<down * across, TENSOR_THREADS, sizeof(ring)>>>(m, n, k, split_a, split_b, c, words);
    cudaMemcpy(&has_doubt, words, sizeof has_doubt, cudaMemcpyDeviceToHost);
    return has_doubt ? "FP16 may have too little range for these inputs" : nullptr;
}
