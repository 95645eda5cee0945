/* What an instructor should look at before the grades go out. */
#pragma once
#include "grading/marking/gradebook.h"

/* Adds a sentence to the grade's flags for each. */
void flags_raise(const struct gradebook *book, struct grade *grade);
