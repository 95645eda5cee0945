/* Joins the download, the roster and the course file: who is who, and in which section. */
#pragma once
#include "grading/intake/class.h"
#include "grading/policy/course.h"
#include "grading/policy/roster.h"

/* Gives each submitter a roster row if there is one, adds the roster's other students, and sorts. */
bool enrol_roster(struct class *class, const struct roster *roster, struct failure *failure);

/* The caller frees member->ids. */
void enrol_member(const struct student *student, const struct roster *roster, const struct course *course,
                  struct member *member);

/* A heading for this lab that applies to nobody is a mistake: someone's extension would be lost. */
bool enrol_check_course(const struct member *members, int count, const struct course *course,
                        struct failure *failure);
