/* Progress and time left, on standard error: one changing line on a terminal, a line now and then in a log.
 */
#pragma once

struct meter {
    int total, shown;
    double started, shown_at;
};

struct meter meter_begin(int total);
void meter_show(struct meter *meter, int done);
void meter_end(const struct meter *meter);
