/* The kit that this program was built in, and its labs as the judge lists them. */
#pragma once
#include "grading/support/digest.h"
#include "grading/support/disk.h"

enum { MAX_KIT_LABS = 64 };

struct kit_lab {
    char name[32];   /* lab4 */
    char folder[64]; /* lab4-cuda-shared */
    char file[64];   /* matmul.cu */
    char entry[64];  /* matmul_device */
    char title[128];
};

struct kit {
    struct path root, bin;
    struct kit_lab labs[MAX_KIT_LABS];
    int lab_count;
};

bool kit_open(struct kit *kit, struct failure *failure);

/* NULL if there is no such lab. */
const struct kit_lab *kit_lab(const struct kit *kit, const char *name, struct failure *failure);

struct path kit_starter(const struct kit *kit, const struct kit_lab *lab);
bool kit_has_model(const struct kit *kit, const struct kit_lab *lab);

/* Of the sources that decide a verdict in this lab. It is the same wherever the kit was built. */
struct digest kit_version(const struct kit *kit, const struct kit_lab *lab);
