/* Calls lab 8's entries, in the order of judge/mandelbrot.h. */
#include "runner/runner.h"

typedef void way(int width, int height, int iterations, const float *x, const float *y, float *count);
way mandelbrot_arrays, mandelbrot_fused, mandelbrot_ptx;

void binding_call(const struct call *call, void **buffers)
{
    static way *const ways[] = {mandelbrot_arrays, mandelbrot_fused, mandelbrot_ptx};
    ways[call->entry](call->dims[0], call->dims[1], call->dims[2], buffers[0], buffers[1], buffers[2]);
}
