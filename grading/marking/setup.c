/* How a class is marked. */
#include "grading/marking/setup.h"

void setup_begin(struct setup *setup, const struct kit *kit, const struct kit_lab *lab,
                 const struct options *options)
{
    *setup = (struct setup){
        .kit = kit,
        .lab = lab,
        .kit_version = kit_version(kit, lab),
        .timed = !options_is(options, "SPEED", "off"),
        .max_threads = options_number(options, "MAX_THREADS", 0),
        .sandboxed = !options_is(options, "SANDBOX", "off"),
        .shown = path_of("%s", options_get(options, "SANDBOX_SHOW")),
    };
    TEXT_SET(setup->seed, "%s", options_get(options, "SEED"));
    TEXT_SET(setup->backend, "%s",
             options_is(options, "BACKEND", "gpu")   ? "gpu"
             : options_is(options, "BACKEND", "emu") ? "emu"
                                                     : "");
    static const char *const private[] = {"SUBMISSIONS", "RESULTS", "ROSTER", "COURSE"};
    for (int i = 0; i < COUNT_OF(private); i++)
        setup_hide(setup, options_get(options, private[i]));
}

void setup_end(struct setup *setup)
{
    text_free(&setup->hidden);
}

void setup_hide(struct setup *setup, const char *path)
{
    struct path real = path_real(path);
    if (*real.text)
        text_printf(&setup->hidden, "%s\n", real.text);
}

json_t *setup_to_json(const struct setup *setup)
{
    return json_pack("{s:i, s:s, s:s, s:s, s:o, s:b, s:i, s:b, s:s}", "format", SETUP_FORMAT, "lab",
                     setup->lab->name, "seed", setup->seed, "backend", setup->backend, "machine",
                     disk_json_text(setup->machine), "timed", setup->timed, "max_threads", setup->max_threads,
                     "sandboxed", setup->sandboxed, "kit_version", setup->kit_version.hex);
}

void setup_from_json(struct setup *setup, const json_t *json)
{
    TEXT_SET(setup->seed, "%s", disk_json_get(json, "seed"));
    TEXT_SET(setup->backend, "%s", disk_json_get(json, "backend"));
    TEXT_SET(setup->machine, "%s", disk_json_get(json, "machine"));
    setup->timed = json_is_true(json_object_get(json, "timed"));
    setup->max_threads = (int)json_integer_value(json_object_get(json, "max_threads"));
}
