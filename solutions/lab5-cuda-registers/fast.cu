/* Lab 5, tuned: FP32 multiply-adds fed by asynchronous copies. It needs no memory of its own.
 *
 *   fast/tiling.cuh   the sizes of the tiles        fast/feeder.cuh   global to shared memory
 *   fast/grid.cuh     the order of the blocks       fast/patch.cuh    shared memory to registers, and the sums
 *   fast/launch.cuh   the choice of a tiling        fast/kernel.cuh   the pipeline that joins those two
 */
#include "fast/launch.cuh"

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    fast_multiply(m, n, k, a, b, c);
}
