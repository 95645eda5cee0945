/* Ways of being wrong that any problem's output can show. */
#include "problems/symptoms/symptoms.h"

#include "base/text.h"

#include <string.h>

bool symptoms_unwritten(const struct instance *failed, const char *hint, struct finding *finding)
{
    const struct buffer *output = instance_output(failed);
    long unwritten = 0;
    for (long i = 0; i < buffer_elements(output); i++) {
        if (!instance_is_right_at(failed, i) && !instance_is_poison_at(failed, i))
            return false;
        unwritten += !instance_is_right_at(failed, i);
    }
    if (unwritten == 0)
        return false;
    TEXT_SET(finding->code, "output-unwritten");
    TEXT_SET(finding->message, "no result is written to %ld of the %ld floats of %s", unwritten,
             buffer_elements(output), output->request.name);
    TEXT_SET(finding->hint, "%s", hint);
    return true;
}

bool symptoms_transposed(const struct instance *failed)
{
    const struct buffer *output = instance_output(failed);
    long columns = output->request.columns, rows = buffer_elements(output) / columns;
    for (long i = 0; i < rows * columns; i++)
        if (!instance_is_near(failed, i, output->data[i % columns * rows + i / columns]))
            return false;
    return true;
}

bool symptoms_first_repeated(const struct instance *failed, long items)
{
    const struct buffer *output = instance_output(failed);
    for (long i = 0; i < buffer_elements(output); i++)
        if (!instance_is_near(failed, i % (buffer_elements(output) / items), output->data[i]))
            return false;
    return items > 1;
}

bool symptoms_first_right(const struct instance *failed, long items)
{
    for (long i = 0; i < buffer_elements(instance_output(failed)) / items; i++)
        if (!instance_is_right_at(failed, i))
            return false;
    return items > 1;
}

struct instance *symptoms_rival(const struct instance *failed)
{
    struct instance *rival = instance_new(failed->problem, failed->shape, &(struct rng){0});
    for (int i = 0; i < failed->buffer_count; i++)
        memcpy(rival->buffers[i].data, failed->buffers[i].data, failed->buffers[i].request.bytes);
    return rival;
}

bool symptoms_rival_fits(struct instance *rival)
{
    bool fits = instance_count_wrong(rival) == 0;
    instance_free(rival);
    return fits;
}
