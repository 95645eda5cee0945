/* The commands of gemmlab-grade, one to a file. */
#pragma once
#include "grading/support/kit.h"
#include "grading/support/options.h"

bool commands_grade(const struct kit *kit, const struct options *options, struct failure *failure);
bool commands_regrade(const struct kit *kit, const struct options *options, struct failure *failure);
bool commands_calibrate(const struct kit *kit, const struct options *options, struct failure *failure);
bool commands_scheme(const struct kit *kit, const struct options *options, struct failure *failure);
