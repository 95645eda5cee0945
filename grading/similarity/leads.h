/* Pairs of submissions that are alike in what is their own. */
#pragma once
#include "grading/marking/gradebook.h"

enum { LEADS_LEAST_TOKENS = 60, LEADS_LEAST_PERCENT = 70, LEADS_MOST = 100 };

struct lead {
    int first, second; /* groups; the same one for students who are alike among themselves */
    int percent;
};

struct leads {
    int *
        group; /* for each student, the first student whose own code is the same; -1 if there is too little */
    int *tokens;        /* for each student, how much is their own */
    int common;         /* code that more students than this share was discounted */
    struct lead *found; /* the strongest first */
    int count;
};

/* Free the leads either way. */
bool leads_find(const struct gradebook *book, struct leads *leads, struct failure *failure);
void leads_free(struct leads *leads);
