/* Stands between a gateway and the library: counts its use, and makes it fail on request. */
#include "../gateway.h"
#include "../library/gpu_product.h"
#include "watch.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_MEMORY = GPU_CUDA_ERRORS + 2 };

static char real_path[PATH_MAX], given_path[PATH_MAX];
static void *library;
static __typeof__(gpu_product) *real_product;
static __typeof__(gpu_sum) *real_sum;
static __typeof__(gpu_error) *real_error;
static __typeof__(gpu_release) *real_release;

const char *watch_load_library(void)
{
    const char *path = getenv(GATEWAY_LIBRARY);
    TEXT_SET(real_path, "%s", path ? path : "");
    watch_hide_library(false);
    if (!(library = dlopen(real_path, RTLD_NOW)))
        return dlerror();
    real_product = dlsym(library, "gpu_product");
    real_sum = dlsym(library, "gpu_sum");
    real_error = dlsym(library, "gpu_error");
    real_release = dlsym(library, "gpu_release");
    float one = 1, product;
    int status =
        real_product(1, 1, 1, &one, &one, &product); /* starting CUDA is slow, and not the gateway's time */
    return status ? real_error(status) : NULL;
}

void watch_hide_library(bool is_hidden)
{
    TEXT_SET(given_path, "%s", is_hidden ? "/nowhere/libgpu_product.so" : real_path);
    setenv(GATEWAY_LIBRARY, given_path, 1);
}

const char *watch_cuda_error(void)
{
    return real_error(OUT_OF_MEMORY);
}

/* ---- The library's functions, as the gateway gets them ---- */

static void check_open(const char *function)
{
    if (watch.open_handles <= 0)
        watch_report(SEVERITY_ERROR, "bad-library-call", runner_site(),
                     "%s is called when the library is not open: dlclose has closed it", function);
}

static void note_call(const char *function, const float *a, const float *b)
{
    check_open(function);
    watch.calls++;
    watch.called_at = runner_site();
    watch.operands[0] = a;
    watch.operands[1] = b;
    watch.holds_gpu = true;
}

static void check_operands(const float *a, size_t a_count, const float *b, size_t b_count, float *c,
                           size_t c_count)
{
    if (!a || !b || !c) /* the library refuses these itself */
        return;
    watch_check_floats("a", a, a_count);
    watch_check_floats("b", b, b_count);
    watch_check_floats("c", c, c_count);
}

static int product(int m, int n, int k, const float *a, const float *b, float *c)
{
    note_call("gpu_product", a, b);
    if (m > 0 && n > 0 && k > 0)
        check_operands(a, (size_t)m * k, b, (size_t)k * n, c, (size_t)m * n);
    int status = watch.mischief == MISCHIEF_CUDA_ERROR ? OUT_OF_MEMORY : real_product(m, n, k, a, b, c);
    for (size_t i = 0; status == 0 && watch.mischief == MISCHIEF_NEGATED && i < (size_t)m * n; i++)
        c[i] = -c[i];
    return status;
}

static int sum(int n, const float *a, const float *b, float *c)
{
    note_call("gpu_sum", a, b);
    if (n > 0)
        check_operands(a, n, b, n, c, n);
    return real_sum(n, a, b, c);
}

static const char *error(int status)
{
    check_open("gpu_error");
    return real_error(status);
}

static void release(void)
{
    check_open("gpu_release");
    watch.releases++;
    watch.loaded_at = runner_site();
    watch.holds_gpu = false;
    real_release();
}

/* ---- The loader ---- */

void *traced_dlopen(const char *path, int flags)
{
    watch.loads++;
    watch.loaded_at = runner_site();
    if (!path || strcmp(path, given_path) != 0)
        watch_report(SEVERITY_ERROR, "bad-library-call", watch.loaded_at,
                     "dlopen is given %.200s, but this lab loads only the file that " GATEWAY_LIBRARY
                     " names",
                     path ? path : "NULL");
    void *handle = dlopen(path, flags & ~RTLD_GLOBAL);
    watch.open_handles += handle != NULL;
    watch.opened_at = handle ? watch.loaded_at : watch.opened_at;
    return handle;
}

/* Nothing else can be reached this way, not even in the libraries that ours uses. */
void *traced_dlsym(void *handle, const char *name)
{
    static const struct {
        const char *name;
        void *function;
    } functions[] = {
        {"gpu_product", product}, {"gpu_sum", sum}, {"gpu_error", error}, {"gpu_release", release}};
    dlerror();
    for (int i = 0; handle == library && watch.mischief != MISCHIEF_NO_FUNCTIONS && i < COUNT_OF(functions);
         i++)
        if (strcmp(name, functions[i].name) == 0)
            return functions[i].function;
    char absent[120];
    TEXT_SET(absent, "%s ", name); /* no symbol ends in a blank, so this fails, and dlerror has the name */
    return dlsym(library, absent);
}

int traced_dlclose(void *handle)
{
    if (handle != library && watch.provocation)
        host_explain_fault(0, handle, runner_site());
    if (handle != library || watch.open_handles-- <= 0)
        watch_report(SEVERITY_ERROR, "bad-library-call", runner_site(), "dlclose is given %s",
                     handle ? "a library that is not open" : "NULL, which crashes it");
    return dlclose(library);
}
