/* Autograders for Gradescope and Autolab: packing them here, and running in them. */
#pragma once
#include "grading/support/kit.h"
#include "grading/support/settings.h"

/* pack.c */
bool hosted_pack_gradescope(const struct kit *kit, const struct settings *settings, struct problem *problem);
bool hosted_pack_autolab(const struct kit *kit, const struct settings *settings, struct problem *problem);

/* run.c */
bool hosted_run_gradescope(const struct kit *kit, const struct settings *settings, struct problem *problem);
bool hosted_run_autolab(const struct kit *kit, const struct settings *settings, struct problem *problem);
