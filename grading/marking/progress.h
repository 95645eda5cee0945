/* Progress and time left, on standard error: one changing line on a terminal, a line now and then in a log.
 */
#pragma once

struct progress {
    int total, shown;
    double started, shown_at;
};

struct progress progress_begin(int total);
void progress_show(struct progress *progress, int done);
void progress_end(const struct progress *progress);
