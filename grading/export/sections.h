/* The sections of the class pages. */
#pragma once
#include "grading/marking/gradebook.h"

/* overview.c: these name nobody, unless the course file asks for names on the leaderboard. */
void sections_distribution(struct text *page, const struct gradebook *book);
void sections_mistakes(struct text *page, const struct gradebook *book);
void sections_leaderboard(struct text *page, const struct gradebook *book, bool for_staff);

/* staff.c */
void sections_attention(struct text *page, const struct gradebook *book);
void sections_students(struct text *page, const struct gradebook *book);
void sections_writeups(struct text *page, const struct gradebook *book);

/* The student's id and name, as a link to their feedback. */
void sections_student_link(struct text *page, const struct student *student);
