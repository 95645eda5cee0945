/* The yardstick: the set's definition, on one core of the CPU. It is linked with the GPU's host, since a
 * lab's yardstick is also how the judge finds a GPU; so it keeps its own hold on the host's buffers. */
#include "base/text.h"
#include "runner/runner.h"

#include <complex.h>
#include <stdlib.h>
#include <string.h>

static const float *x, *y;
static float *counts;

void binding_prepare(const struct call *call, void **originals)
{
    x = originals[0];
    y = originals[1];
    counts = memset(must_alloc(call->buffers[2].bytes), 0xff,
                    call->buffers[2].bytes); /* no page is new when timed */
}

void binding_call(const struct call *call, void **buffers)
{
    (void)buffers;
    for (long pixel = 0, width = call->dims[0]; pixel < width * call->dims[1]; pixel++) {
        float complex c = x[pixel % width] + I * y[pixel / width], z = c;
        int count = 0;
        for (; count < call->dims[2] && crealf(z * conjf(z)) <= 4; count++)
            z = z * z + c;
        counts[pixel] = (float)count;
    }
}

void binding_finish(const struct call *call, void **originals)
{
    memcpy(originals[2], counts, call->buffers[2].bytes);
    free(counts);
}

static void start(struct hello *hello)
{
    TEXT_SET(hello->library, "a plain loop in single precision");
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument plain = {.start = start};
    runner_add_instrument(&plain);
}
