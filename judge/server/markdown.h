/* Statements as HTML that is safe to put in a page, whoever wrote them. */
#pragma once

/* Raw HTML becomes text. A link keeps its target only if that is http, https or mailto, and an
 * image its source only if that is a data: URL of a bitmap. The caller frees. */
char *markdown_to_html(const char *markdown);
