/* What gnuplot draws, made fit for the page. */
#include "base/files.h"
#include "report/plot.h"
#include "tests/unit.h"

#include <math.h>
#include <string.h>

TEST(a_logarithmic_axis_gets_only_points_that_it_can_show)
{
    const double values[] = {0, -1, NAN, INFINITY, 2};
    struct plot_series series = {0};
    for (int i = 0; i < COUNT_OF(values); i++) {
        plot_add_point(&series, values[i], 1);
        plot_add_point(&series, 1, values[i]);
    }
    CU_ASSERT_EQUAL(series.count, 2);
}

TEST(plots_take_the_page_s_colours_and_ids_of_their_own)
{
    struct plot plots[3] = {{"across", "up", 2}, {0}, {"across", "up", 10}};
    plot_add_point(plot_add_series(&plots[0], PLOT_YOURS, "one point"), 1, 1);
    plot_add_point(plot_add_series(&plots[2], PLOT_YOURS, "another"), 0.003, 5e4);
    bool has_gnuplot = files_is_program("gnuplot");
    CU_ASSERT_EQUAL(plot_draw(plots, COUNT_OF(plots)), has_gnuplot ? PLOT_DRAWN : PLOT_NO_GNUPLOT);
    CU_ASSERT_EQUAL(plots[1].svg.length, 0);
    for (int i = 0; has_gnuplot && i < COUNT_OF(plots); i += 2) {
        const char *svg = text_string(&plots[i].svg);
        CU_ASSERT(strstr(svg, "across") && strstr(svg, "var(--yours)") && !strstr(svg, "rgb("));
        CU_ASSERT(strstr(svg, i ? "href='#plot2-" : "href='#plot0-") && !strstr(svg, "<title>"));
        text_free(&plots[i].svg);
    }
}
