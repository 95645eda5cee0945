/* What lab 7's judge and its runner agree on. */
#pragma once

/* The entries. All are the one mexFunction, in different circumstances. */
enum { ADD, DOUBLES, SINGLES, ARGUMENTS, FAILURES, CLEARING };

#define GATEWAY_FILE "gpu_matmul.mex"
#define GATEWAY_LIBRARY "GPU_LIBRARY" /* environment: the library's path */

/* A gateway is linked to lie here, just above the sanitizer's shadow and far below what mmap hands out. The
 * loader honours that, so its addresses name their lines as those of any runner do. */
#define GATEWAY_ADDRESS 0x110000000000UL
#define GATEWAY_MOST_BYTES (1UL << 30)
