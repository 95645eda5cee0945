/* The scratch folder of one check, and the way that tools are run in it. */
#pragma once
#include "base/spawn.h"

#include <limits.h>

enum { SANDBOX_FAILED = 125, NOT_STARTED = 127 }; /* exit statuses that are never the student's doing */

struct workspace {
    char folder[PATH_MAX];
    const char *sandbox;     /* or NULL */
    const char *source_name; /* of the copy in the folder */
    struct text source;
};

/* The build folder that this program lies in, and the kit's tree. */
const char *workspace_build_folder(void);
const char *workspace_kit_folder(void);

/* `shared` puts the folder inside the build folder, where a cluster's other nodes can see it. */
bool workspace_open(struct workspace *space, bool shared);
void workspace_close(struct workspace *space);
void workspace_remove_open_folder(void); /* for Ctrl-C */

/* A command that runs in the folder, in the sandbox, within the limits of a compiler.
 * `line` is split into its first words. */
struct command workspace_command(const struct workspace *space, const char *line);

/* The program that the environment variable names, or else `usual`. */
const char *workspace_tool(const char *variable, const char *usual);
bool workspace_has_tool(const char *line);
