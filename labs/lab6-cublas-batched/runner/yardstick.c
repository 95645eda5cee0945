/* The yardstick: one call of cublasCgemmBatched, and nothing else, inside the timed part. Before it, the
 * matrices are put on the device in cuBLAS's own layout; after it, the results are put back in ours. */
#include "base/text.h"
#include "runner/runner.h"

#include <cublas_v2.h>
#include <stdlib.h>

enum { A, B, C, OPERANDS };

static cublasHandle_t handle;
static cuComplex *matrices[OPERANDS], **pointers[OPERANDS];

static void need(bool worked)
{
    if (!worked)
        runner_report(
            &(struct runner_finding){SEVERITY_UNSUPPORTED, PROTOCOL_MACHINE_FAULT, "the GPU cannot be used"});
}

static void transpose_each(const cuComplex *from, cuComplex *to, long rows, long columns, long batch)
{
    for (long item = 0; item < batch; item++, from += rows * columns, to += rows * columns)
        for (long i = 0; i < rows; i++)
            for (long j = 0; j < columns; j++)
                to[j * rows + i] = from[i * columns + j];
}

void binding_prepare(const struct call *call, void **originals)
{
    const int32_t *dims = call->dims, rows[] = {dims[0], dims[2], dims[0]},
                  columns[] = {dims[2], dims[1], dims[1]};
    for (int i = 0; i < OPERANDS; i++) {
        size_t bytes = call->buffers[i].bytes, table_bytes = dims[3] * sizeof(void *);
        need(!cudaMalloc((void **)&matrices[i], bytes) && !cudaMalloc((void **)&pointers[i], table_bytes));
        void *staged = must_alloc(bytes);
        transpose_each(originals[i], staged, rows[i], columns[i], dims[3]);
        need(!cudaMemcpy(matrices[i], staged, bytes, cudaMemcpyDefault));
        for (long item = 0; item < dims[3]; item++)
            ((uintptr_t *)staged)[item] = (uintptr_t)matrices[i] + item * (bytes / dims[3]);
        need(!cudaMemcpy(pointers[i], staged, table_bytes, cudaMemcpyDefault));
        free(staged);
    }
}

void binding_call(const struct call *call, void **buffers)
{
    (void)buffers;
    const cuComplex one = {1, 0}, zero = {0, 0};
    int m = call->dims[0], n = call->dims[1], k = call->dims[2];
    need(!cublasCgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, (const cuComplex **)pointers[A],
                             m, (const cuComplex **)pointers[B], k, &zero, pointers[C], m, call->dims[3]));
}

void binding_finish(const struct call *call, void **originals)
{
    cuComplex *staged = must_alloc(call->buffers[C].bytes);
    need(!cudaMemcpy(staged, matrices[C], call->buffers[C].bytes, cudaMemcpyDefault));
    transpose_each(staged, originals[C], call->dims[1], call->dims[0], call->dims[3]);
    free(staged);
    for (int i = 0; i < OPERANDS; i++)
        need(!cudaFree(matrices[i]) && !cudaFree(pointers[i]));
}

/* Memory, and not arithmetic, limits this job: a complex product of 5 x 5 is 1000 flops on 600 bytes. With
 * that as the peak, a share of the peak is a share of the memory's bandwidth. */
static void start(struct hello *hello)
{
    int version = 0, kilohertz = 0, bits = 0;
    if (!*hello->fault && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
        TEXT_SET(hello->fault, "cuBLAS cannot start");
    cublasGetVersion(handle, &version);
    TEXT_SET(hello->library, "cuBLAS %d.%d, cublasCgemmBatched", version / 10000, version / 100 % 100);
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0);
    cudaDeviceGetAttribute(&bits, cudaDevAttrGlobalMemoryBusWidth, 0);
    double gbytes = 2e-6 * kilohertz * bits / 8; /* two transfers a cycle */
    if (gbytes == 0)
        return;
    hello->peak_gflops = gbytes * 1000 / 600;
    TEXT_ADD(hello->library, ". The peak is that of memory, %.0f GB/s, on products of 5x5.", gbytes);
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument cublas = {.start = start};
    runner_add_instrument(&cublas);
}
