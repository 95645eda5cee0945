/* Progress and time left. */
#include "grading/marking/meter.h"

#include "base/clock.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { LOG_SECONDS = 15 };

struct meter meter_begin(int total)
{
    return (struct meter){.total = total, .started = clock_now(), .shown_at = -INFINITY};
}

void meter_show(struct meter *meter, int done)
{
    bool on_terminal = isatty(STDERR_FILENO);
    double now = clock_now();
    if (done == meter->shown || (!on_terminal && done < meter->total && now - meter->shown_at < LOG_SECONDS))
        return;
    meter->shown = done;
    meter->shown_at = now;
    double left = (now - meter->started) / done * (meter->total - done);
    fprintf(stderr, "%schecked %d of %d", on_terminal ? "\r\033[K" : "", done, meter->total);
    if (done < meter->total)
        fprintf(stderr, ", about %.0f %s left", ceil(left < 90 ? left : left / 60), left < 90 ? "s" : "min");
    fputs(on_terminal ? "" : "\n", stderr);
}

void meter_end(const struct meter *meter)
{
    if (isatty(STDERR_FILENO) && meter->shown)
        fputs("\n", stderr);
}
