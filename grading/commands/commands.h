/* The commands of gemmlab-grade, one to a file. */
#pragma once
#include "grading/support/kit.h"
#include "grading/support/settings.h"

bool commands_grade(const struct kit *kit, const struct settings *settings, struct problem *problem);
bool commands_regrade(const struct kit *kit, const struct settings *settings, struct problem *problem);
bool commands_calibrate(const struct kit *kit, const struct settings *settings, struct problem *problem);
