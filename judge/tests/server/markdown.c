#include "server/markdown.h"
#include "tests/suite.h"

#include <string.h>

static const struct {
    const char *markdown, *html;
} cases[] = {
    {"**a** < 3 한글", "<strong>a</strong> &lt; 3 한글"},
    {"| a |\n|---|\n| 1 |", "<td>1</td>"},
    {"$a_i < b_i$", "<x-equation>a_i &lt; b_i</x-equation>"},
    {"<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"},
    {"<div>\n<script>1</script>\n</div>", "&lt;script&gt;"},
    {"`<a href=\"x\">`", "<code>&lt;a href=&quot;x&quot;&gt;</code>"},
    {"[a](HTTPS://example.org/?a&b)", "<a href=\"HTTPS://example.org/?a&amp;b\">a</a>"},
    {"[a](https://example.org/\"onclick=\"x)", "/%22onclick=%22x\">a</a>"},
    {"[a](javascript:alert(1))", "<a>a</a>"},
    {"[a](JaVaScRiPt:alert(1) \"title\")", "<a title=\"title\">a</a>"},
    {"[a](&#106;avascript&colon;alert(1))", "<a>a</a>"},
    {"[a](<java\tscript:alert(1)>)", "<a>a</a>"},
    {"<javascript:alert(1)>", "<a>javascript:alert(1)</a>"},
    {"[a]\n\n[a]: data:text/html,x", "<a>a</a>"},
    {"[a](//example.org) [b](/api/v1/me)", "<a>a</a> <a>b</a>"},
    {"![board](https://example.org/track.png)", "<img alt=\"board\">"},
    {"![a](data:image/svg+xml;base64,AA)", "<img alt=\"a\">"},
    {"![a](data:image/png;base64,AA)", "<img src=\"data:image/png;base64,AA\" alt=\"a\">"},
    {"![[a](javascript:x) \" onerror=\"x](y)", "<img alt=\"a &quot; onerror=&quot;x\">"},
    {"![a\nb](x)", "<img alt=\"a b\">"},
};

TEST_EACH(renders_safely, cases)
{
    AUTO_FREE char *html = markdown_to_html(cases[_i].markdown);
    ASSERT_CONTAINS(html, cases[_i].html);
}
