/* The reference spectrum, in double precision. */
#include "base/text.h"
#include "capon.h"
#include "problems/inverse/inverse.h"

#include <stdlib.h>
#include <string.h>

/* Of each power. The loading keeps a covariance's condition number within some hundreds, so single precision
 * stays far inside this. One snapshot too few in a hundred does not. */
#define TOLERANCE 0.005

static void covariance_of(const float complex *x, int snapshots, enum slip slip, double complex *r)
{
    int next_snapshot = slip == SLIP_SENSOR_MAJOR ? 1 : SENSORS;
    int next_sensor = slip == SLIP_SENSOR_MAJOR ? snapshots : 1;
    for (int cell = 0; cell < CELLS; cell++) {
        int row = cell / SENSORS, column = cell % SENSORS;
        double complex sum = 0;
        for (int s = 0; s < snapshots; s++) {
            double complex other = x[s * next_snapshot + column * next_sensor];
            sum +=
                x[s * next_snapshot + row * next_sensor] * (slip == SLIP_NO_CONJUGATE ? other : conj(other));
        }
        r[cell] = sum / (slip == SLIP_NOT_AVERAGED ? 1 : snapshots) +
                  (row == column && slip != SLIP_NOT_LOADED ? LOADING : 0);
    }
}

/* a' M a is a polynomial in the turn from one sensor to the next, whose terms are the sums of M's diagonals.
 * The real part of a term below the main diagonal is that of its conjugate above. */
static void sum_diagonals(const double complex *matrix, double complex *terms)
{
    memset(terms, 0, SENSORS * sizeof *terms);
    for (int cell = 0; cell < CELLS; cell++) {
        int lag = cell % SENSORS - cell / SENSORS;
        terms[abs(lag)] += lag < 0 ? conj(matrix[cell]) : matrix[cell];
    }
}

static double complex turn_at(double degrees, enum slip slip)
{
    return cexp(I * sonar_phase(slip == SLIP_MIRRORED  ? -degrees
                                : slip == SLIP_DEGREES ? degrees * 180 / M_PI
                                                       : degrees));
}

void capon_solve(struct instance *instance, enum slip slip)
{
    int snapshots = instance->shape.dims[1], angles = instance->shape.dims[2];
    const float complex *x = (const float complex *)instance->buffers[SNAPSHOTS].data;
    double complex *turns = must_alloc(angles * sizeof *turns), r[CELLS], inverse[CELLS], terms[SENSORS];
    for (int angle = 0; angle < angles; angle++)
        turns[angle] = turn_at(sonar_degrees(angle, angles), slip);
    for (long frame = 0, i = 0; frame < instance->shape.dims[0]; frame++) {
        covariance_of(x + frame * snapshots * SENSORS, snapshots, slip, r);
        sum_diagonals(slip != SLIP_NOT_INVERTED && inverse_of(SENSORS, r, inverse) ? inverse : r, terms);
        for (int angle = 0; angle < angles; angle++, i++) {
            double complex sum = 0;
            for (int lag = SENSORS; lag-- > 0;)
                sum = sum * turns[angle] + terms[lag];
            instance->expected[i] = slip == SLIP_NO_RECIPROCAL ? creal(sum) : 1 / creal(sum);
            instance->tolerance[i] = (float)(TOLERANCE * fabs(instance->expected[i]));
        }
    }
    free(turns);
}
