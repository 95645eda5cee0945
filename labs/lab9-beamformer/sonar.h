/* The line of sensors, and the directions that a spectrum covers. The starter has the same figures. */
#pragma once
#include <math.h>

enum { SENSORS = 8, CELLS = SENSORS * SENSORS, SOURCES = 2 };

#define HERTZ 15000.0
#define SPACING 0.05       /* metres: half a wavelength */
#define SOUND_SPEED 1500.0 /* metres a second, in water */
#define LOADING 0.05       /* is added to a covariance's diagonal, so that it always has an inverse */

static inline double sonar_degrees(int angle, int angles)
{
    return angles > 1 ? 180.0 * angle / (angles - 1) - 90 : 0;
}

/* How far a wave from that direction is ahead at each sensor, compared with the one before. */
static inline double sonar_phase(double degrees)
{
    return 2 * M_PI * HERTZ * SPACING / SOUND_SPEED * sin(degrees * M_PI / 180);
}

/* The places of the highest peaks, the higher first. An end is never a peak, so 0 means that there is none.
 */
static inline void sonar_find_peaks(const float *power, int angles, int peaks[SOURCES])
{
    for (int rank = 0; rank < SOURCES; rank++) {
        int best = 0;
        for (int i = 1; i + 1 < angles; i++)
            if (power[i] > power[i - 1] && power[i] >= power[i + 1] && (rank == 0 || i != peaks[0]) &&
                (!best || power[i] > power[best]))
                best = i;
        peaks[rank] = best;
    }
}
