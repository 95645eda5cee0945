/* The commands of the gemmlab program. Each returns its exit status. */
#pragma once
#include "judge/lab.h"
#include "judge/settings.h"

enum { EXIT_RIGHT, EXIT_MISTAKE, EXIT_FAULT };

int command_check(const struct lab *lab, struct settings *settings);
int command_profile(const struct lab *lab, struct settings *settings);
int command_bench(const struct lab *lab, struct settings *settings);
int command_demo(const struct lab *lab, struct settings *settings);

int command_exit_status(const struct verdict *verdict);
