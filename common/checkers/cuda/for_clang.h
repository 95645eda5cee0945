/* For clangd and clang-tidy to read a .cu file without a toolkit: the emulator's headers, with CUDA's
 * keywords given back their meaning. */
#pragma once
#pragma clang system_header

#define __syncthreads lint_syncthreads /* clang has one built in */
#pragma clang force_cuda_host_device begin
#include <cuda_runtime.h>

#include <cuComplex.h>
#include <cuda_pipeline.h>
#pragma clang force_cuda_host_device end

#undef __CUDA_ARCH__
#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#undef __managed__
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

__device__ size_t __cvta_generic_to_shared(const void *pointer);
extern "C" cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, void *stream = nullptr);
extern "C" cudaError_t __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                   void *stream = nullptr);
