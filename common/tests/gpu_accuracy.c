/* Compares the error of a matmul_device with cublasSgemm's, on inputs that the judge never draws. gpu.sh links
 * it to a solution.
 *
 *   gpu_accuracy MxNxK KIND... [MxNxK KIND...]...
 *
 * An error is the largest |c - exact| / (FLT_EPSILON sum |a||b|). It fails if that is over twice cuBLAS's. */
#include "base/rng.h"
#include "base/text.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void matmul_device(int m, int n, int k, const float *a, const float *b, float *c);

/* Element [i][j] is scaled by 2 to the power of overall + rows * (0 to 1, by i) + columns * (0 to 1, by j). */
struct scales {
    int overall, rows, columns;
};

enum oddity { NONE, ALL_POSITIVE, ZERO_LINES, AN_INFINITY };

static const struct kind {
    const char *name;
    struct scales a, b;
    enum oddity oddity;
} kinds[] = {
    {"plain"},
    {"rows-of-a", {0, 30, 0}},
    {"rows-of-b", {0}, {0, 30, 0}},
    {"rows-of-both", {0, 30, 0}, {0, 30, 0}},
    {"columns-of-b", {0}, {0, 0, 30}},
    {"tiny-by-huge", {-120, 0, 0}, {120, 0, 0}},
    {"positive", .oddity = ALL_POSITIVE}, /* rounding towards 0 then adds up */
    {"zero-lines", .oddity = ZERO_LINES},
    {"opposed", {0, 0, 60}, {0, -60, 0}}, /* every term matters, and most have a factor that FP16 cannot hold */
    {"infinity", .oddity = AN_INFINITY},
};

static void need(int status)
{
    if (status != 0) {
        fprintf(stderr, "CUDA failed with status %d\n", status);
        exit(2);
    }
}

static void *to_gpu(const void *data, size_t bytes)
{
    void *copy = NULL;
    need(cudaMalloc(&copy, bytes));
    need(data ? cudaMemcpy(copy, data, bytes, cudaMemcpyHostToDevice) : cudaMemset(copy, 0xff, bytes));
    return copy;
}

static void *from_gpu(const void *data, size_t bytes)
{
    void *copy = must_alloc(bytes);
    need(cudaMemcpy(copy, data, bytes, cudaMemcpyDeviceToHost));
    return copy;
}

/* On the GPU. */
struct input {
    float *floats;
    double *doubles, *sizes;
};

static struct input draw(struct rng *rng, long rows, long columns, struct scales scales, enum oddity oddity)
{
    size_t count = (size_t)(rows * columns);
    float *floats = must_alloc(count * sizeof *floats);
    double *doubles = must_alloc(count * sizeof *doubles);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++) {
            int exponent = scales.overall + (int)(scales.rows * (i % 31) + scales.columns * (j % 31)) / 30;
            float value = ldexpf(rng_float(rng), exponent);
            value = oddity == ALL_POSITIVE ? fabsf(value) : value;
            value = oddity == ZERO_LINES && (i % 100 == 7 || j % 100 == 7) ? 0 : value;
            value = oddity == AN_INFINITY && i == rows / 2 && j == columns / 2 ? INFINITY : value;
            doubles[i * columns + j] = floats[i * columns + j] = value;
        }
    struct input input = {to_gpu(floats, count * sizeof *floats), to_gpu(doubles, count * sizeof *doubles)};
    for (size_t i = 0; i < count; i++)
        doubles[i] = fabs(doubles[i]);
    input.sizes = to_gpu(doubles, count * sizeof *doubles);
    free(floats);
    free(doubles);
    return input;
}

static double *exact_product(cublasHandle_t cublas, int m, int n, int k, const double *a, const double *b)
{
    const double one = 1, zero = 0;
    size_t bytes = (size_t)m * (size_t)n * sizeof(double);
    double *c = to_gpu(NULL, bytes);
    need(cublasDgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
    double *copy = from_gpu(c, bytes);
    need(cudaFree(c));
    return copy;
}

/* An infinity or a NaN is right only where the exact product has the same. */
static double error_of(const float *on_gpu, const double *exact, const double *sizes, size_t count)
{
    float *c = from_gpu(on_gpu, count * sizeof *c);
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        if (c[i] == exact[i] || (isnan(c[i]) && isnan(exact[i])))
            continue;
        double error = fabs(c[i] - exact[i]) / (FLT_EPSILON * sizes[i]);
        worst = isnan(error) ? INFINITY : error > worst ? error : worst;
    }
    free(c);
    return worst;
}

static bool is_accurate(cublasHandle_t cublas, int m, int n, int k, const struct kind *kind)
{
    const float one = 1, zero = 0;
    struct rng rng = {1};
    struct input a = draw(&rng, m, k, kind->a, kind->oddity), b = draw(&rng, k, n, kind->b, kind->oddity);
    double *exact = exact_product(cublas, m, n, k, a.doubles, b.doubles);
    double *sizes = exact_product(cublas, m, n, k, a.sizes, b.sizes);
    size_t count = (size_t)m * (size_t)n;
    float *c = to_gpu(NULL, count * sizeof *c);

    matmul_device(m, n, k, a.floats, b.floats, c);
    need(cudaGetLastError());
    double own = error_of(c, exact, sizes, count);
    need(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b.floats, n, a.floats, k, &zero, c, n));
    double peer = error_of(c, exact, sizes, count);
    printf("%dx%dx%d %-13s error %5.2f, cublasSgemm %5.2f\n", m, n, k, kind->name, own, peer);

    void *blocks[] = {a.floats, a.doubles, a.sizes, b.floats, b.doubles, b.sizes, c};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        need(cudaFree(blocks[i]));
    free(exact);
    free(sizes);
    return isfinite(own) && own <= 2 * peer;
}

static const struct kind *find_kind(const char *name)
{
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    fprintf(stderr, "no inputs are called %s\n", name);
    exit(2);
}

int main(int argc, char **argv)
{
    cublasHandle_t cublas;
    need(cublasCreate(&cublas));
    int m = 1, n = 1, k = 1;
    bool all_are = true;
    for (int i = 1; i < argc; i++)
        if (sscanf(argv[i], "%dx%dx%d", &m, &n, &k) != 3)
            all_are &= is_accurate(cublas, m, n, k, find_kind(argv[i]));
    return all_are ? 0 : 1;
}
