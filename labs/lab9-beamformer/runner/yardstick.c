/* The yardstick: Capon's method on one core of the CPU. With R = L L', the power is 1 / |inv(L) a|^2, so it
 * needs no inverse. It is linked with the GPU's host, since a lab's yardstick is also how the judge finds a
 * GPU.
 */
#include "../sonar.h"
#include "base/text.h"
#include "runner/runner.h"

#include <complex.h>
#include <stdlib.h>

/* Cholesky's factor of one frame's covariance. The diagonal holds reciprocals. */
static void factor(const float complex *frame, int snapshots, float complex lower[SENSORS][SENSORS])
{
    for (int row = 0; row < SENSORS; row++)
        for (int column = 0; column <= row; column++) {
            float complex sum = 0;
            for (const float complex *x = frame; x < frame + snapshots * SENSORS; x += SENSORS)
                sum += x[row] * conjf(x[column]);
            sum /= (float)snapshots;
            for (int p = 0; p < column; p++)
                sum -= lower[row][p] * conjf(lower[column][p]);
            lower[row][column] =
                row == column ? 1 / sqrtf(crealf(sum) + (float)LOADING) : sum * crealf(lower[column][column]);
        }
}

static float power_of(float complex lower[SENSORS][SENSORS], const float complex *steering)
{
    float complex solved[SENSORS];
    float norm = 0;
    for (int row = 0; row < SENSORS; row++) {
        float complex rest = steering[row];
        for (int p = 0; p < row; p++)
            rest -= lower[row][p] * solved[p];
        solved[row] = rest * crealf(lower[row][row]);
        norm += crealf(solved[row] * conjf(solved[row]));
    }
    return 1 / norm;
}

void binding_call(const struct call *call, void **buffers)
{
    int snapshots = call->dims[1], angles = call->dims[2], peaks[SOURCES];
    const float complex *x = buffers[0];
    float *bearings = buffers[1], *spectrum = buffers[2];
    float complex *steering = must_alloc(sizeof *steering * angles * SENSORS), lower[SENSORS][SENSORS];
    for (int i = 0; i < angles * SENSORS; i++)
        steering[i] = cexpf(I * (float)(i % SENSORS * sonar_phase(sonar_degrees(i / SENSORS, angles))));
    for (int frame = 0; frame < call->dims[0]; frame++, x += snapshots * SENSORS, spectrum += angles) {
        factor(x, snapshots, lower);
        for (int angle = 0; angle < angles; angle++)
            spectrum[angle] = power_of(lower, steering + angle * SENSORS);
        sonar_find_peaks(spectrum, angles, peaks);
        for (int rank = 0; rank < SOURCES; rank++)
            *bearings++ = (float)sonar_degrees(peaks[rank], angles);
    }
    free(steering);
}

static void start(struct hello *hello)
{
    TEXT_SET(hello->library, "Cholesky's method in single precision");
}

__attribute__((constructor)) static void add(void)
{
    static const struct instrument plain = {.start = start};
    runner_add_instrument(&plain);
}
