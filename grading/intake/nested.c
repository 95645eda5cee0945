/* An archive that a student handed in. */
#include "grading/intake/nested.h"

#include "base/files.h"
#include "grading/intake/choose.h"
#include "grading/support/disk.h"
#include "grading/support/scratch.h"
#include "grading/support/spelling.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MANIFEST "submission.txt"

struct exam {
    struct nested *outer;
    int64_t room;
    int files, depth;
    enum walk_result result;
};

static enum walk_result explain(enum walk_result result, const char *size, int megabytes,
                                struct problem *problem)
{
    if (result == WALK_TOO_BIG)
        problem_describe(problem, "it %s more than %d MB", size, megabytes);
    else if (result == WALK_DAMAGED)
        problem_describe(problem, "it is damaged, or has a password");
    else if (result == WALK_FAULT)
        problem_describe(problem, "this machine could not read it or copy it to %s", scratch_folder());
    return result;
}

enum walk_result nested_open(const struct walk_entry *entry, struct nested *nested, struct problem *problem)
{
    struct path path = path_of("%s/archive.XXXXXX", scratch_folder());
    int64_t room = (int64_t)NESTED_PACKED_MEGABYTES << 20;
    *nested = (struct nested){.file = mkostemp(path.text, O_CLOEXEC)};
    unlink(path.text);
    enum walk_result result = nested->file < 0 ? WALK_FAULT : walk_read(entry, &room, NULL, nested->file);
    return explain(result, "takes", NESTED_PACKED_MEGABYTES, problem);
}

void nested_close(struct nested *nested)
{
    if (nested->file >= 0)
        close(nested->file);
    nested->file = -1;
}

static walk_visitor examine_entry;

static bool examine_inner(const struct walk_entry *entry, struct exam *exam, struct problem *problem)
{
    if (exam->depth == NESTED_DEPTH)
        return PROBLEM(problem, "it holds archives more than %d deep", NESTED_DEPTH);
    struct nested inner;
    exam->result = nested_open(entry, &inner, problem);
    exam->depth++;
    exam->room -= exam->result == WALK_READ ? lseek(inner.file, 0, SEEK_END) : 0;
    bool sound = exam->result == WALK_READ && walk_open_archive(inner.file, examine_entry, exam, problem);
    exam->depth--;
    nested_close(&inner);
    return sound || PROBLEM(problem, "%s: %s", entry->path, problem->text);
}

static bool examine_entry(const struct walk_entry *entry, void *state, struct problem *problem)
{
    struct exam *exam = state;
    if (entry->kind == WALK_ESCAPING)
        return PROBLEM(problem, "the path %s leads out of it", entry->path);
    if (++exam->files > NESTED_FILES)
        return PROBLEM(problem, "it holds more than %d files", NESTED_FILES);
    if (entry->kind == WALK_FILE && choose_opens_archive(entry->path))
        return examine_inner(entry, exam, problem);

    struct text manifest = {0};
    struct match match;
    bool is_manifest =
        exam->depth == 1 && strcmp(entry->path, MANIFEST) == 0 && entry->size > 0 && entry->size < 4096;
    exam->result = walk_read(entry, &exam->room, is_manifest ? &manifest : NULL, -1);
    if (spelling_match("^format 1\n(.*\n)?student ([a-z0-9._@-]{1,100})\n", text_string(&manifest), &match))
        TEXT_SET(exam->outer->student, "%s", match.group[2]);
    text_free(&manifest);
    return explain(exam->result, "unpacks to", NESTED_UNPACKED_MEGABYTES, problem) == WALK_READ;
}

enum walk_result nested_examine(struct nested *nested, struct problem *problem)
{
    struct exam exam = {.outer = nested, .room = (int64_t)NESTED_UNPACKED_MEGABYTES << 20, .depth = 1};
    if (walk_open_archive(nested->file, examine_entry, &exam, problem))
        return WALK_READ;
    return exam.result == WALK_READ ? WALK_DAMAGED : exam.result;
}
