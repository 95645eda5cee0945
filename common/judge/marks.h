/* The marking scheme. docs/marking.md gives it in words. */
#pragma once

struct check;

/* Fills in the verdict's parts, score and status, and settles its steps. */
void marks_give(struct check *check);

/* The share of the speed points, from 0 to 1, for running at `ratio` of the yardstick's speed. */
double marks_speed_share(double ratio, double target);
