/* The reference for problems that invert a small complex matrix. */
#pragma once
#include <complex.h>
#include <stdbool.h>

/* Both are n x n and row-major; `matrix` is used up. False if it is exactly singular. */
bool inverse_of(int n, double complex *matrix, double complex *inverse);
