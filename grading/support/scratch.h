/* The grader's private folder under $TMPDIR. There is one for the process, so that Ctrl-C can remove it. */
#pragma once
#include "grading/support/failure.h"

bool scratch_make(struct failure *failure);
const char *scratch_folder(void);
void scratch_remove(void);

/* Removes the folder that `link` names, which a killed grader left, and points `link` at ours. */
void scratch_take_over(const char *link);

/* False if the disk is so full that a compiler's failure might not be the student's. */
bool scratch_has_room(struct failure *failure);
