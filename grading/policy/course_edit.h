/* Writes to a course file. */
#pragma once
#include "grading/policy/course.h"

/* Sets `target` under the lab's heading, and changes nothing else. A file that does not exist is made. */
bool course_edit_target(const char *path, const char *lab, double target, struct failure *failure);

/* Appends the lines that hold for the whole class in the course's lab: nothing about any student. */
void course_edit_extract(const struct course *course, struct text *file);
