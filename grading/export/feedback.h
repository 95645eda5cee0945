/* A student's feedback page: how the grade adds up, and what the judge found. */
#pragma once
#include "grading/marking/gradebook.h"

/* `verdict` is NULL unless the student is graded. */
void feedback_page(struct text *page, const struct gradebook *book, const struct grade *grade,
                   const struct verdict *verdict);
