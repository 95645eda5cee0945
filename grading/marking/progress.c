/* Progress and time left. */
#include "grading/marking/progress.h"

#include "base/clock.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum { LOG_SECONDS = 15 };

struct progress progress_begin(int total)
{
    return (struct progress){.total = total, .started = clock_now(), .shown_at = -INFINITY};
}

void progress_show(struct progress *progress, int done)
{
    bool on_terminal = isatty(STDERR_FILENO);
    double now = clock_now();
    if (done == progress->shown ||
        (!on_terminal && done < progress->total && now - progress->shown_at < LOG_SECONDS))
        return;
    progress->shown = done;
    progress->shown_at = now;
    double left = (now - progress->started) / done * (progress->total - done);
    fprintf(stderr, "%schecked %d of %d", on_terminal ? "\r\033[K" : "", done, progress->total);
    if (done < progress->total)
        fprintf(stderr, ", about %.0f %s left", ceil(left < 90 ? left : left / 60), left < 90 ? "s" : "min");
    fputs(on_terminal ? "" : "\n", stderr);
}

void progress_end(const struct progress *progress)
{
    if (isatty(STDERR_FILENO) && progress->shown)
        fputs("\n", stderr);
}
