/* Lab 9 after step 1: the frames on several cores. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Supplied: the method, on one core ---- */

/* Put this before a function that both the host and kernels call. */
#ifdef __CUDACC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

enum { SENSORS = 8, CELLS = SENSORS * SENSORS, SOURCES = 2 };
constexpr float PI = 3.14159265f, HERTZ = 15000, SPACING = 0.05f, SOUND_SPEED = 1500, LOADING = 0.05f;

struct alignas(8) cfloat {
    float re, im;
};

static inline ANYWHERE cfloat operator+(const cfloat &a, const cfloat &b)
{
    return {a.re + b.re, a.im + b.im};
}

static inline ANYWHERE cfloat operator-(const cfloat &a, const cfloat &b)
{
    return {a.re - b.re, a.im - b.im};
}

static inline ANYWHERE cfloat operator*(const cfloat &a, const cfloat &b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

static inline ANYWHERE cfloat conjugate(const cfloat &a)
{
    return {a.re, -a.im};
}

static ANYWHERE float degrees_of(int angle, int angles)
{
    return angles > 1 ? 180.0f * angle / (angles - 1) - 90 : 0;
}

/* One cell of R = X * X' / snapshots + LOADING * eye(8). `frame` is snapshots x SENSORS. */
static ANYWHERE cfloat covariance_cell(const cfloat *frame, int snapshots, int row, int column)
{
    cfloat sum = {0, 0};
    for (int s = 0; s < snapshots; s++)
        sum = sum + frame[s * SENSORS + row] * conjugate(frame[s * SENSORS + column]);
    return {sum.re / snapshots + (row == column ? LOADING : 0), sum.im / snapshots};
}

/* r = inv(r), by Gauss and Jordan. A covariance has real and positive pivots, so no rows need swapping. */
static ANYWHERE void invert(cfloat *r)
{
    for (int p = 0; p < SENSORS; p++) {
        cfloat *pivot_row = r + p * SENSORS, scale = {1 / pivot_row[p].re, 0};
        pivot_row[p] = {1, 0};
        for (int column = 0; column < SENSORS; column++)
            pivot_row[column] = pivot_row[column] * scale;
        for (int row = 0; row < SENSORS; row++) {
            if (row == p)
                continue;
            cfloat factor = r[row * SENSORS + p];
            r[row * SENSORS + p] = {0, 0};
            for (int column = 0; column < SENSORS; column++)
                r[row * SENSORS + column] = r[row * SENSORS + column] - factor * pivot_row[column];
        }
    }
}

/* 1 / real(a' * inverse * a), where a is what the sensors would hear from that direction. */
static ANYWHERE float power_at(const cfloat *inverse, float degrees)
{
    float phase = 2 * PI * HERTZ * SPACING / SOUND_SPEED * sinf(degrees * PI / 180), sum = 0;
    cfloat a[SENSORS] = {{1, 0}}, turn = {cosf(phase), sinf(phase)};
    for (int sensor = 1; sensor < SENSORS; sensor++)
        a[sensor] = a[sensor - 1] * turn;
    for (int row = 0; row < SENSORS; row++) {
        cfloat product = {0, 0};
        for (int column = 0; column < SENSORS; column++)
            product = product + inverse[row * SENSORS + column] * a[column];
        sum += (conjugate(a[row]) * product).re;
    }
    return 1 / sum;
}

/* The directions of the two highest peaks of one frame's spectrum, the higher first. */
static ANYWHERE void find_bearings(const float *power, int angles, float *bearings)
{
    int first = 0, second = 0; /* an end is never a peak, so 0 means none yet */
    for (int i = 1; i + 1 < angles; i++) {
        if (power[i] <= power[i - 1] || power[i] < power[i + 1])
            continue;
        if (!first || power[i] > power[first]) {
            second = first;
            first = i;
        } else if (!second || power[i] > power[second]) {
            second = i;
        }
    }
    bearings[0] = degrees_of(first, angles);
    bearings[1] = degrees_of(second, angles);
}

void capon_serial(int frames, int snapshots, int angles, const cfloat *x, float *spectrum, float *bearings)
{
    cfloat r[CELLS];
    for (int f = 0; f < frames; f++) {
        for (int cell = 0; cell < CELLS; cell++)
            r[cell] = covariance_cell(x + f * snapshots * SENSORS, snapshots, cell / SENSORS, cell % SENSORS);
        invert(r);
        for (int angle = 0; angle < angles; angle++)
            spectrum[f * angles + angle] = power_at(r, degrees_of(angle, angles));
        find_bearings(spectrum + f * angles, angles, bearings + f * SOURCES);
    }
}

/* ---- Step 1: the frames on several cores, as parfor does it ---- */

void capon_openmp(int frames, int snapshots, int angles, const cfloat *x, float *spectrum, float *bearings)
{
#pragma omp parallel for
    for (int f = 0; f < frames; f++) {
        cfloat r[CELLS]; /* declared in the loop, so each thread has its own */
        for (int cell = 0; cell < CELLS; cell++)
            r[cell] = covariance_cell(x + f * snapshots * SENSORS, snapshots, cell / SENSORS, cell % SENSORS);
        invert(r);
        for (int angle = 0; angle < angles; angle++)
            spectrum[f * angles + angle] = power_at(r, degrees_of(angle, angles));
        find_bearings(spectrum + f * angles, angles, bearings + f * SOURCES);
    }
}

/* To check step 1, a plain C++ compiler reads this file too. So keep all of your CUDA below this line. */
#ifdef __CUDACC__

/* Stops with a message if a call of CUDA has failed. */
#define CHECK(call)                                                                 \
    do {                                                                            \
        cudaError_t status = (call);                                                \
        if (status != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status)); \
            exit(1);                                                                \
        }                                                                           \
    } while (0)

/* ---- Step 2: a launch and a copy for each angle, as gpuArray does it inside a loop ---- */

void capon_naive(int frames, int snapshots, int angles, const cfloat *x, float *spectrum, float *bearings)
{
    /* For each frame, invert on the host and copy the inverse in. For each angle, launch a kernel that works
     * out one power, and copy that back. */
}

/* ---- Steps 3 and 4: all the frames at once, in memory that is allocated once ---- */

void capon_batched(int frames, int snapshots, int angles, const cfloat *x, float *spectrum, float *bearings)
{
    /* Copy x in. Launch one kernel for each stage of capon_serial, over all the frames. Copy the results out.
     */
}

#endif
