/* Any bytes stay text. */
#include "report/html.h"
#include "tests/unit.h"

#include <string.h>

#define UNKNOWN "\ufffd"

TEST(bytes_are_escaped)
{
    static const struct {
        const char *bytes, *html;
    } cases[] = {
        {"<a href=\"x\" id='y'>&", "&lt;a href=&quot;x&quot; id=&#39;y&#39;&gt;&amp;"},
        {"\u00e9\u4e2d\U0001f600\t\n", "\u00e9\u4e2d\U0001f600\t\n"},
        {"\033[0m", "\u241b[0m"},
        {"caf\xe9<", "caf" UNKNOWN "&lt;"},                    /* Latin-1 must not swallow what follows */
        {"\xc0\xbc", UNKNOWN UNKNOWN},                         /* `<` in too many bytes */
        {"\xed\xa0\x80", UNKNOWN UNKNOWN UNKNOWN},             /* a surrogate */
        {"\xf4\x90\x80\x80", UNKNOWN UNKNOWN UNKNOWN UNKNOWN}, /* past the last character */
        {"\xe2\x80\xae\xe2\x80\xac", UNKNOWN UNKNOWN},         /* right-to-left override, and its end */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct text html = {0};
        html_escape(&html, cases[i].bytes, strlen(cases[i].bytes));
        CU_ASSERT_STRING_EQUAL(text_string(&html), cases[i].html);
        text_free(&html);
    }
}

TEST(escaping_goes_by_the_count)
{
    struct text html = {0};
    html_escape(&html, "a\0b\xc3\xa9", 4);
    CU_ASSERT_STRING_EQUAL(text_string(&html), "a\u2400b" UNKNOWN);
    text_free(&html);
}

TEST(a_format_is_markup_and_its_strings_are_not)
{
    struct text html = {0};
    html_printf(&html, "<b>%s</b> %+d %ld %.1f%% %.2g %s", "<%s>", 3, 5000000000L, 2.26, 0.126, "&");
    CU_ASSERT_STRING_EQUAL(text_string(&html), "<b>&lt;%s&gt;</b> +3 5000000000 2.3% 0.13 &amp;");
    text_free(&html);
}
