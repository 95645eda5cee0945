/* The kit's own hooks. */
#include "problems/hooks.h"

#include "judge/platforms/platforms.h"
#include "problems/product/techniques.h"
#include "problems/vector_sum/vector_sum.h"

static const struct yardstick plain = {"plain serial loop", "yardstick-plain"},
                              openblas = {"OpenBLAS", "yardstick-openblas", .tools = TOOL_BIT(TOOL_OPENBLAS)},
                              mkl = {"MKL", "yardstick-mkl"},
                              libxsmm = {"LIBXSMM", "yardstick-libxsmm", .most_work = 2.0 * 200 * 200 * 200},
                              cublas = {"cuBLAS", "yardstick-cublas", .is_on_card = true},
                              scalapack = {"ScaLAPACK", "yardstick-scalapack", .has_ranks = true};

/* B is 2.3 MB, over four times the modelled L2; a few rows of A are enough to see whether it is reused.
 * A walk down the columns of A and C shows only with more rows than the L1 has lines. */
static const struct count_run cache_runs[] = {
    {0, 1, {{40, 760, 744}}, CALL_CACHED}, {0, 1, {{760, 80, 48}}, CALL_CACHED | CALL_UNTRACED}, {0}};

static const struct count_run sharing_runs[] = {
    {0, 4, {{256, 176, 144}}},
    {0, 1, {{256, 176, 144}}, CALL_UNTRACED},
    {0, 4, {{880, 848, 96}}, 0, technique_wants_wide_run},
    {0, 4, {{880, 848, 816}}, 0, technique_wants_large_run},
    {0, 1, {{40, 760, 744}}, CALL_CACHED | CALL_UNTRACED, technique_wants_roofline},
    {0, 1, {{760, 80, 48}}, CALL_CACHED | CALL_UNTRACED, technique_wants_tall_run},
    {0},
};

const struct hook kit_hooks[] = {
    {"serial", .platform = &platform_serial},
    {"openmp", .platform = &platform_openmp},
    {"mpi", .platform = &platform_mpi},
    {"cuda", .platform = &platform_cuda},

    /* The rest are for the matrix product, and for its warm-up. */
    {"product", .problem = &product_problem, .yardstick = &plain, .plain_part = product_few_rows},
    {"vector-sum", .problem = &vector_sum_problem},
    {"openblas", .yardstick = &openblas},
    {"mkl", .yardstick = &mkl},
    {"libxsmm", .yardstick = &libxsmm},
    {"cublas", .yardstick = &cublas},
    {"scalapack", .yardstick = &scalapack},

    {"squares-first", .easy_shape = product_square},
    {"even-shares-first", .easy_shape = product_even_shares},
    {"whole-tiles-first", .easy_shape = product_whole_tiles},

    {"locality", .count_runs = cache_runs, .lacks_technique = technique_lacks_locality,
     .illustrate = technique_illustrate_cache},
    {"sharing", .count_runs = sharing_runs, .lacks_technique = technique_lacks_sharing,
     .illustrate = technique_illustrate_cache},
    {"traffic-table", .illustrate = technique_illustrate_traffic},
    {"kernel", .lacks_technique = technique_lacks_kernel, .illustrate = technique_illustrate_sectors},
    {"shared-tiles", .lacks_technique = technique_lacks_tiles, .illustrate = technique_illustrate_sectors},
    {"register-tiles", .lacks_technique = technique_lacks_registers,
     .illustrate = technique_illustrate_sectors},

    {"loop-order", .technique = &technique_loop_order},
    {"blocking", .technique = &technique_blocking},
    {"balance", .technique = &technique_balance},
    {"locks", .technique = &technique_locks},
    {"regions", .technique = &technique_regions},
    {"false-sharing", .technique = &technique_false_sharing},
    {"row-order", .technique = &technique_row_order},
    {"traffic", .technique = &technique_traffic},
    {"messages", .technique = &technique_messages},
    {"coalescing", .technique = &technique_coalescing},
    {"threads", .technique = &technique_threads},
    {"copies", .technique = &technique_copies},
    {"grid-2d", .technique = &technique_grid_2d},
    {"reuse", .technique = &technique_reuse},
    {"banks", .technique = &technique_banks},
    {"dynamic-tiles", .technique = &technique_dynamic_tiles},
    {"register-tiles", .technique = &technique_register_tiles},
    {"block-tiles", .technique = &technique_block_tiles},
    {"wide-loads", .technique = &technique_wide_loads},
    {"wide-operands", .technique = &technique_wide_operands},
    {"load-coalescing", .technique = &technique_load_coalescing},
    {"one-barrier", .technique = &technique_one_barrier},
    {NULL},
};
