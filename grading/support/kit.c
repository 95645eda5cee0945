/* The kit that this program was built in. */
#include "grading/support/kit.h"

#include "base/files.h"
#include "base/spawn.h"

#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void add_lab(struct kit *kit, const char *line)
{
    struct kit_lab *lab = &kit->labs[kit->lab_count];
    if (sscanf(line, "%31[^\t]\t%63[^\t]\t%63[^\t]\t%63[^\t]\t%*[^\t]\t%127[^\n]", lab->name, lab->folder,
               lab->file, lab->entry, lab->title) == 5)
        kit->lab_count++;
}

bool kit_open(struct kit *kit, struct failure *failure)
{
    struct path self = path_real("/proc/self/exe");
    *kit = (struct kit){.bin = path_of("%.*s", (int)(files_name(self.text) - self.text - 1), self.text)};
    kit->root = path_real(path_of("%s/../lib/kit-root", kit->bin.text).text);

    struct command command = {0};
    struct child child;
    words_add(&command.argv, "%s/gemmlab", kit->bin.text);
    words_add(&command.argv, "labs");
    bool listed = spawn_run(&command, &child) ||
                  FAILURE(failure, "the judge does not start: %s", text_string(&child.output));
    for (char *rest = child.output.data; rest && kit->lab_count < MAX_KIT_LABS;)
        add_lab(kit, strsep(&rest, "\n"));
    spawn_end(&child);
    return listed;
}

const struct kit_lab *kit_lab(const struct kit *kit, const char *name, struct failure *failure)
{
    failure_describe(failure, "there is no lab '%s'. The labs are:", name);
    for (int i = 0; i < kit->lab_count; i++) {
        if (strcasecmp(kit->labs[i].name, name) == 0)
            return &kit->labs[i];
        TEXT_ADD(failure->text, " %s", kit->labs[i].name);
    }
    return NULL;
}

struct path kit_starter(const struct kit *kit, const struct kit_lab *lab)
{
    return path_of("%s/labs/%s/%s", kit->root.text, lab->folder, lab->file);
}

bool kit_has_model(const struct kit *kit, const struct kit_lab *lab)
{
    const char *extension = strrchr(lab->file, '.');
    return files_exist(path_of("%s/solutions/%s/model%s", kit->root.text, lab->folder, extension).text);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

struct digest kit_version(const struct kit *kit, const struct kit_lab *lab)
{
    struct path common = path_of("%s/common", kit->root.text);
    struct path folder = path_of("%s/labs/%s", kit->root.text, lab->folder);
    struct text digests = {0};
    FTS *tree = fts_open((char *[]){common.text, folder.text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        const char *extension = strrchr(entry->fts_name, '.');
        if (entry->fts_info == FTS_D && strcmp(entry->fts_name, "tests") == 0)
            fts_set(tree, entry, FTS_SKIP);
        if (entry->fts_info != FTS_F || !extension || !strchr("ch", extension[1]) || strchr(extension, '~') ||
            strcmp(entry->fts_name, lab->file) == 0)
            continue;
        int file = open(entry->fts_path, O_RDONLY | O_CLOEXEC);
        text_printf(&digests, "%s", digest_file(file).hex);
        close(file);
    }
    if (tree)
        fts_close(tree);
    struct digest version = digest_bytes(text_string(&digests), digests.length);
    text_free(&digests);
    return version;
}
