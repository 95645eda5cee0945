/* How a class is marked. Everything that could change a verdict is here, and nothing that could not. */
#pragma once
#include "grading/support/kit.h"
#include "grading/support/options.h"

enum { SETUP_FORMAT = 1 };

struct setup {
    const struct kit *kit;
    const struct kit_lab *lab;
    struct digest kit_version;
    char seed[24];
    bool timed;      /* false under SPEED=off */
    int max_threads; /* 0 for all cores */
    double target;   /* only what the judge shows: marks follow from the ratio. 0 for the default */

    char backend[8];   /* as asked for, or empty; once pinned, cpu, gpu or emu */
    char machine[200]; /* empty until pinned */

    bool sandboxed;
    struct text hidden; /* what the sandbox must not show, a path a line */
    struct path shown;

    struct path work; /* real path of the folder that keeps sources and verdicts */
};

/* Takes the settings of the command line. The seed is left empty if none is given. */
void setup_begin(struct setup *setup, const struct kit *kit, const struct kit_lab *lab,
                 const struct options *options);
void setup_end(struct setup *setup);
void setup_hide(struct setup *setup, const char *path);

json_t *setup_to_json(const struct setup *setup);

/* Takes the seed, the back end and the rest as setup_to_json wrote them. */
void setup_from_json(struct setup *setup, const json_t *json);
