/* Gauss-Jordan elimination with partial pivoting, in double precision. */
#include "problems/inverse/inverse.h"

#include <math.h>

static double size_of(double complex z)
{
    return fabs(creal(z)) + fabs(cimag(z));
}

static void swap_rows(int n, double complex *matrix, int one, int other)
{
    for (int j = 0; j < n; j++) {
        double complex kept = matrix[one * n + j];
        matrix[one * n + j] = matrix[other * n + j];
        matrix[other * n + j] = kept;
    }
}

bool inverse_of(int n, double complex *matrix, double complex *inverse)
{
    for (int i = 0; i < n * n; i++)
        inverse[i] = i / n == i % n;
    for (int p = 0; p < n; p++) {
        int best = p;
        for (int i = p + 1; i < n; i++)
            best = size_of(matrix[i * n + p]) > size_of(matrix[best * n + p]) ? i : best;
        if (matrix[best * n + p] == 0)
            return false;
        swap_rows(n, matrix, p, best);
        swap_rows(n, inverse, p, best);
        double complex scale = 1 / matrix[p * n + p];
        for (int j = 0; j < n; j++) {
            matrix[p * n + j] *= scale;
            inverse[p * n + j] *= scale;
        }
        for (int i = 0; i < n; i++) {
            double complex factor = matrix[i * n + p];
            for (int j = 0; i != p && j < n; j++) {
                matrix[i * n + j] -= factor * matrix[p * n + j];
                inverse[i * n + j] -= factor * inverse[p * n + j];
            }
        }
    }
    return true;
}
