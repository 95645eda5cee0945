/* Calls lab 6's entries, in the order of judge/batches.h, with one cuBLAS handle. It includes no header of
 * CUDA's, since the same object serves a GPU and the emulator. */
#include "base/text.h"
#include "runner/runner.h"

int cublasCreate_v2(void **handle);

typedef void batch_product(void *handle, int m, int n, int k, int batch, const void *a, const void *b,
                           void *c);
batch_product multiply_real_batch, multiply_complex_batch, multiply_strided;
void multiply_one(void *handle, int m, int n, int k, const float *a, const float *b, float *c);
void invert_batch(void *handle, int n, int batch, const void *a, void *inverse, int *singular);

static void *handle;

void binding_call(const struct call *call, void **buffers)
{
    static batch_product *const batches[] = {NULL, multiply_real_batch, multiply_complex_batch,
                                             multiply_strided};
    const int32_t *dims = call->dims;
    if (call->entry == 0)
        multiply_one(handle, dims[0], dims[1], dims[2], buffers[0], buffers[1], buffers[2]);
    else if (call->entry < COUNT_OF(batches))
        batches[call->entry](handle, dims[0], dims[1], dims[2], dims[3], buffers[0], buffers[1], buffers[2]);
    else
        invert_batch(handle, dims[0], dims[1], buffers[0], buffers[2], buffers[1]);
}

static void start(struct hello *hello)
{
    if (!*hello->fault && cublasCreate_v2(&handle) != 0)
        TEXT_SET(hello->fault, "cuBLAS cannot start");
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument cublas = {.start = start};
    runner_add_instrument(&cublas);
}
