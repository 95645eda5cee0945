/* What a host need not define, if it has nothing to do there. */
#include "runner/runner.h"

#define DEFAULT __attribute__((weak))

DEFAULT void host_start(struct hello *hello)
{
    (void)hello;
}

DEFAULT void host_before_call(const struct call *call, void **buffers)
{
    (void)call, (void)buffers;
}

DEFAULT void host_after_call(const struct call *call, void **buffers, void **originals)
{
    (void)call, (void)buffers, (void)originals;
}

DEFAULT void host_stop(void)
{
}

DEFAULT void host_explain_fault(int signal, const void *address, struct site site)
{
    (void)signal, (void)address, (void)site;
}
