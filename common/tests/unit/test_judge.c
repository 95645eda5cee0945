/* The judge's parts that need no runner. */
#include "base/files.h"
#include "checkers/cache/cache.h"
#include "describe/labs.h"
#include "judge/build/symbols.h"
#include "judge/check/lines.h"
#include "judge/measure/timing.h"
#include "judge/platforms/gpu.h"
#include "judge/platforms/platforms.h"
#include "judge/verify/evidence.h"
#include "problems/product/product.h"
#include "tests/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(karp_flatt_recovers_amdahls_serial_fraction)
{
    struct scaling scaling = {0};
    timing_add_scaling(&scaling, 1, 1);
    timing_add_scaling(&scaling, 8, 0.1 + 0.9 / 8);
    CU_ASSERT_DOUBLE_EQUAL(scaling.rows[1].serial_fraction, 0.1, 1e-12);
    CU_ASSERT_DOUBLE_EQUAL(scaling.rows[1].efficiency, 1 / 1.7, 1e-12);
}

TEST(every_lab_is_valid_and_has_a_model)
{
    struct lab_list labs = {0};
    struct phrase why;
    CU_ASSERT_FATAL(labs_open(NULL, &why) && labs_all(&labs) && labs.count >= 10);
    for (int i = 0; i < labs.count; i++) {
        const struct lab *lab = labs.at[i];
        for (int dim = 0; lab->is_on_ladder && dim < lab_problem(lab)->dim_count; dim++) {
            int size = lab->timing.shape.dims[dim];
            CU_ASSERT(size >= 512 && (size & (size - 1)) != 0);
        }
        CU_ASSERT(files_exist(lab_full_path(lab, NULL).text) &&
                  files_exist(lab_full_path(lab, "model").text));
    }
}

TEST(settings_are_checked)
{
    struct settings settings = {0};
    char why[200];
    const char *good[] = {"QUICK=Yes", "SPEED=OFF", "THREADS=3", "BACKEND=Emu", "SEED=18446744073709551615",
                          "SIZE="};
    for (int i = 0; i < COUNT_OF(good); i++)
        CU_ASSERT(settings_take(&settings, good[i], why, sizeof why));
    CU_ASSERT(settings.quick && settings.speed_off && settings.threads == 3 && !settings.size);
    const char *bad[] = {"THREADS=0", "THREADS=2x", "RANKS=9999", "BACKEND=em", "QUICK=2",
                         "SEED=-1",   "TARGET=0",   "THREAD=2",   "SRC"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        CU_ASSERT(!settings_take(&settings, bad[i], why, sizeof why) && strstr(why, bad[i]));
}

TEST(the_rules_leave_the_c_library_alone)
{
    const char *allowed[] = {"printf", "malloc",        "memcpy", "sqrtf",         "qsort",
                             "exit",   "clock_gettime", "usleep", "GOMP_parallel", "_Znwm"};
    for (int i = 0; i < COUNT_OF(allowed); i++)
        CU_ASSERT_PTR_NULL(symbols_rule_against(&platform_openmp, allowed[i]));
    const char *forbidden[] = {"cblas_sgemm",    "sgemm_",         "dlopen",      "execvp",    "system",
                               "pthread_create", "cublasSgemm_v2", "runner_send", "spawn_run", "device"};
    for (int i = 0; i < COUNT_OF(forbidden); i++)
        CU_ASSERT_PTR_NOT_NULL(symbols_rule_against(&platform_openmp, forbidden[i]));
    CU_ASSERT_PTR_NOT_NULL(symbols_rule_against(&platform_serial, "GOMP_parallel"));
    CU_ASSERT_PTR_NOT_NULL(symbols_rule_against(&platform_mpi, "PMPI_Send"));
}

static void expect_variable(const char *line, const char *sign, const char *expected)
{
    char name[60] = "";
    bool found = lines_variable_at(line, (int)(strstr(line, sign) - line) + 1, name, sizeof name);
    CU_ASSERT_STRING_EQUAL(found ? name : "none", expected);
}

TEST(the_written_variable_is_read_from_its_column)
{
    expect_variable("for (j = 0; j < n; j++)", "= 0", "j");
    expect_variable("for (j = 0; j < n; j++)", "++", "j");
    expect_variable("for (; j < n; ++col)", "++", "col");
    expect_variable("  row[at[i] + 1][2] += x;", "+=", "an element of row");
    expect_variable("  memset(row, 0, n);", "memset", "none");
}

TEST(the_least_busy_gpu_is_chosen)
{
    char id[64];
    CU_ASSERT(gpu_choose("GPU-a, 90, 10\nGPU-b, 0, 7000\nGPU-c, 0, 4\n", id, sizeof id));
    CU_ASSERT_STRING_EQUAL(id, "GPU-c");
    CU_ASSERT_FALSE(gpu_choose("No devices were found\n", id, sizeof id));
}

TEST(the_map_keeps_a_single_wrong_cell_when_it_scales_down)
{
    struct rng rng = {7};
    struct instance *instance = instance_new(&product_problem, (struct shape){{160, 96, 1}}, &rng);
    struct error_map map;
    instance_poison(instance);
    for (int cell = 0; cell < 150 * 96; cell++)
        product_of(instance).c[cell] = (float)instance->expected[cell] + (float)(cell == 96 * 21 + 5);
    evidence_map(instance, &map);
    CU_ASSERT(text_starts(map.cells[2], "..x.") && strspn(map.cells[14], ".") == 48 &&
              strspn(map.cells[15], "?") == 48);
    instance_free(instance);
}

TEST(a_verdict_survives_its_file)
{
    struct verdict *saved = must_alloc(sizeof *saved), *loaded = must_alloc(sizeof *loaded);
    *saved = (struct verdict){.lab = "lab2",
                              .score = 27,
                              .cap = 50,
                              .correctness = {27, 50, 0},
                              .printed = "  a\\n\n\tb",
                              .map = {2, 2, 2, 2, {"x.", "?."}},
                              .speed = {.ratio = 0.125, .time_count = 1, .times = {{"yours", 0.5, 2}}},
                              .traffic.bytes[3][1] = 64};
    verdict_add_finding(saved, &(struct finding){SEVERITY_WARNING, "leak", 3, .message = "later"});
    verdict_add_finding(
        saved, &(struct finding){SEVERITY_ERROR, "deadlock", 33, 9, .message = "first", "one\n  two\n"});
    verdict_add_note(saved, "a note");
    timing_add_scaling(&saved->cluster, 1, 0.25);
    char path[64];
    TEXT_SET(path, "/tmp/gemmlab-test-%d", (int)getpid());
    CU_ASSERT_FATAL(verdict_save(saved, path) && verdict_load(loaded, path));
    CU_ASSERT(verdict_has_error(loaded) && loaded->finding_count == 2 && loaded->findings[0].other_line == 9);
    CU_ASSERT_STRING_EQUAL(loaded->findings[0].evidence, "one\n  two\n");
    CU_ASSERT_STRING_EQUAL(loaded->printed, saved->printed);
    CU_ASSERT_STRING_EQUAL(loaded->notes[0], "a note");
    CU_ASSERT_STRING_EQUAL(loaded->map.cells[1], "?.");
    CU_ASSERT(loaded->correctness.earned == 27 && loaded->speed.times[0].gflops == 2 &&
              loaded->speed.ratio == 0.125);
    CU_ASSERT(loaded->traffic.bytes[3][1] == 64 && loaded->cluster.rows[0].seconds == 0.25);

    static const char newer[] = "format 3\nscore 99\n";
    CU_ASSERT(files_write(path, newer, strlen(newer)) && !verdict_load(loaded, path));
    unlink(path);
    free(saved);
    free(loaded);
}

/* Misses at each level on the second pass over `bytes`. */
static void second_pass(size_t bytes, int misses[3])
{
    struct cache *cache = must_alloc(sizeof *cache);
    for (int pass = 0; pass < 2; pass++) {
        memset(misses, 0, 3 * sizeof *misses);
        for (size_t at = 0; at < bytes; at += CACHE_LINE)
            misses[cache_touch(cache, 0x70000000 + at)]++;
    }
    free(cache);
}

TEST(the_modelled_caches_hold_what_they_should)
{
    int misses[3];
    second_pass(CACHE_L1_BYTES, misses);
    CU_ASSERT(misses[1] == 0 && misses[2] == 0);
    second_pass(CACHE_L2_BYTES / 2, misses);
    CU_ASSERT(misses[0] == 0 && misses[2] == 0);
    second_pass(4 * (size_t)CACHE_L2_BYTES, misses);
    CU_ASSERT(misses[0] == 0 && misses[1] == 0);
}

TEST(skipping_the_latest_lines_changes_no_count_of_misses)
{
    struct cache *plain = must_alloc(sizeof *plain), *skipping = must_alloc(sizeof *skipping);
    struct rng rng = {11};
    int skipped = 0, differences = 0;
    for (int i = 0; i < 200000; i++) {
        uintptr_t start = 0x70000000 + (uintptr_t)rng_below(&rng, 1 << (6 + rng_below(&rng, 16)));
        size_t bytes = (size_t)1 << rng_below(&rng, 8);
        bool skips = cache_is_latest(skipping, start, bytes);
        for (uintptr_t at = start; at < start + bytes; at = (at | (CACHE_LINE - 1)) + 1)
            differences += cache_touch(plain, at) != (skips ? 0 : cache_touch(skipping, at));
        skipped += skips;
    }
    CU_ASSERT_EQUAL(differences, 0);
    CU_ASSERT(skipped > 10000);
    free(plain);
    free(skipping);
}
