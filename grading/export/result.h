/* A student's result.json. */
#pragma once
#include "grading/marking/gradebook.h"

/* `verdict` is NULL unless the student is graded. */
json_t *result_json(const struct gradebook *book, const struct grade *grade, const struct verdict *verdict);

/* The weights and the target that a result was marked under. */
struct scheme result_scheme(const json_t *result);
