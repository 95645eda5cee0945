/* Whether a gateway takes each array's elements for what they are. Neither C nor Octave checks a cast. */
#include "watch.h"

#include <string.h>

enum { MOST_ARRAYS = 16 }; /* further ones go unwatched */

void *__asan_region_is_poisoned(const void *start, size_t bytes);
size_t __asan_get_report_access_size(void);

/* An array whose elements the gateway has asked for in this call. */
static struct array {
    const char *start, *getter;
    size_t bytes;
    mxClassID class;
    uint32_t halves[2]; /* of the first double, as it was then */
    struct site site;
} arrays[MOST_ARRAYS];
static int array_count;

void watch_forget_arrays(void)
{
    array_count = 0;
}

static void *note(const mxArray *array, void *elements, const char *getter)
{
    for (int i = 0; i < array_count; i++)
        if (arrays[i].start == elements)
            return elements;
    if (array_count == MOST_ARRAYS || !elements || mxIsEmpty(array) || mxIsSparse(array) ||
        !(mxIsDouble(array) || mxIsSingle(array)))
        return elements;
    struct array *noted = &arrays[array_count++];
    *noted = (struct array){elements, getter, mxGetNumberOfElements(array) * mxGetElementSize(array),
                            mxGetClassID(array), .site = runner_site()};
    if (mxIsDouble(array))
        memcpy(noted->halves, elements, sizeof noted->halves);
    return elements;
}

double *traced_mxGetPr(const mxArray *array)
{
    return note(array, mxGetPr(array), "mxGetPr");
}

void *traced_mxGetData(const mxArray *array)
{
    return note(array, mxGetData(array), "mxGetData");
}

/* Whether both halves of the array's first double are among the floats, which chance does not bring about. */
static bool holds_halves(const struct array *array, const float *floats, size_t count)
{
    bool has[2] = {false, false};
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &floats[i], sizeof bits);
        for (int half = 0; half < 2; half++)
            has[half] |= bits == array->halves[half];
    }
    return has[0] && has[1] && array->halves[0] != array->halves[1];
}

void watch_check_floats(const char *name, const float *floats, size_t count)
{
    const char *beyond = __asan_region_is_poisoned(floats, count * sizeof *floats);
    if (beyond && watch.provocation)
        host_explain_fault(0, beyond, runner_site());
    if (beyond)
        watch_report(SEVERITY_ERROR, "out-of-bounds", runner_site(),
                     "the sizes make the library use %zu floats of its %s, which has room for %zu", count,
                     name, (size_t)(beyond - (const char *)floats) / sizeof *floats);
    for (const struct array *array = arrays; array < arrays + array_count; array++)
        if (array->class == mxDOUBLE_CLASS &&
            (array->start == (const char *)floats || (*name != 'c' && holds_halves(array, floats, count))))
            watch_report(SEVERITY_ERROR, "wrong-class", array->site,
                         "%s gives doubles here, but they are used as floats, for the library's %s",
                         array->getter, name);
}

/* Floats that are taken for doubles last half as long. */
void watch_explain_overrun(const void *address, struct site site)
{
    for (const struct array *array = arrays; array < arrays + array_count; array++) {
        size_t offset = (uintptr_t)address - (uintptr_t)array->start;
        if (array->class != mxSINGLE_CLASS || offset + sizeof(float) < array->bytes ||
            offset >= 2 * array->bytes || __asan_get_report_access_size() != sizeof(double))
            continue;
        struct runner_finding finding = {SEVERITY_ERROR, "wrong-class", .site = array->site, .other = site};
        TEXT_SET(finding.message,
                 "%s is given a single array here, whose floats are used as doubles at line {line}",
                 array->getter);
        runner_report(&finding);
    }
}
