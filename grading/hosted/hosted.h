/* Autograders for Gradescope and Autolab: packing them here, and running in them. */
#pragma once
#include "grading/support/kit.h"
#include "grading/support/options.h"

/* pack.c */
bool hosted_pack_gradescope(const struct kit *kit, const struct options *options, struct failure *failure);
bool hosted_pack_autolab(const struct kit *kit, const struct options *options, struct failure *failure);

/* run.c */
bool hosted_run_gradescope(const struct kit *kit, const struct options *options, struct failure *failure);
bool hosted_run_autolab(const struct kit *kit, const struct options *options, struct failure *failure);
