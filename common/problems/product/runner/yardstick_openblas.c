/* The CPU's yardstick. The two functions are declared here, since cblas.h lies in a different place on each
 * system. */
#include "base/text.h"
#include "runner/runner.h"

enum { ROW_MAJOR = 101, NO_TRANSPOSE = 111 };

void cblas_sgemm(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                 const float *a, int lda, const float *b, int ldb, float beta, float *c, int ldc);
char *openblas_get_config(void);

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    cblas_sgemm(ROW_MAJOR, NO_TRANSPOSE, NO_TRANSPOSE, m, n, k, 1, a, k, b, n, 0, c, n);
}

static void start(struct hello *hello)
{
    TEXT_SET(hello->library, "%s", openblas_get_config()); /* it names the kernel that was chosen */
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument openblas = {.start = start};
    runner_add_instrument(&openblas);
}
