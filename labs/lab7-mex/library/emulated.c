/* What the emulator asks of a runner, for a library that has none round it. */
#include "runner/runner.h"

#include <stdio.h>
#include <stdlib.h>

/* The library's calls are right, so only a limit of the emulator's comes here. */
void runner_report(const struct runner_finding *finding)
{
    fprintf(stderr, "The emulated GPU library cannot go on: %s\n", finding->message);
    abort();
}

void runner_count(const char *name, uint64_t address, double value)
{
    (void)name, (void)address, (void)value;
}

bool runner_name_address(const void *address, char *name, size_t size)
{
    (void)address, (void)name, (void)size;
    return false;
}
