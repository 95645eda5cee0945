/* The GPU's yardstick, in full FP32. */
#include "base/text.h"
#include "runner/runner.h"

#include <cublas_v2.h>

static cublasHandle_t handle;

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c)
{
    const float one = 1, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
}

static void start(struct hello *hello)
{
    int version = 0;
    if (!*hello->fault && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        TEXT_SET(hello->fault, "cuBLAS cannot start");
    cublasGetVersion(handle, &version);
    TEXT_SET(hello->library, "cuBLAS %d.%d, cublasSgemm", version / 10000, version / 100 % 100);
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument cublas = {.start = start};
    runner_add_instrument(&cublas);
}
