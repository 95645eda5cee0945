/* Scratch memory on the GPU. */
#pragma once

/* Null if there is no room. It is kept from call to call, because cudaMalloc and cudaFree are slow, so only
 * one host thread may multiply at a time. */
static void *workspace(size_t bytes)
{
    static char *memory;
    static size_t capacity;
    if (bytes > capacity) {
        cudaFree(memory);
        capacity = bytes;
        if (cudaMalloc(&memory, bytes) != cudaSuccess) {
            cudaGetLastError(); /* it is dealt with, so the caller must not find it */
            memory = nullptr;
            capacity = 0;
        }
    }
    return memory;
}
