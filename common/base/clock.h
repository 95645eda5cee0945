/* Time, in seconds. */
#pragma once

/* Since some fixed moment; it never jumps. */
double clock_now(void);
void clock_sleep(double seconds);
