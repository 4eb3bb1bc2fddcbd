/* Tells the language of what is in the page's editor, so that the page never guesses for itself. */
#include "base/files/file.h"
#include "language/function.h"
#include "language/project/upload.h"
#include "server/api/body.h"
#include "server/api/routes.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_READ_BYTES = 64 * KIB };

static const struct language *of_file(const struct grader *grader, const char *filename,
                                      const char *text)
{
    SCOPED(source_free) struct source source = {0};
    struct error ignored;
    source_add(&source, filename, text, strlen(text));
    if (upload_is_slow_to_open(&source.files[0]))
        return NULL; /* its language is told when it is sent */
    return grader_language(grader, &(struct submission){.source = &source}, &ignored);
}

static const struct language *of_text(const struct grader *grader, const char *text)
{
    struct error ignored;
    const struct signature *signature = grader_problem(grader)->signature;
    const struct language *best = NULL;
    size_t most = 0;
    for (const struct language *const *row = language_table(&ignored); row && *row; row++) {
        size_t signs = grader_allows(grader, *row) ? language_count_signs(*row, text) : 0;
        /* C# may differ from Java only by the capital in the function's name. */
        bool wins_tie = best && signs == most && function_is_defined(*row, signature, text) &&
                        !function_is_defined(best, signature, text);
        if ((signs > most || wins_tie) && (*row)->extensions[0]) {
            best = *row;
            most = signs;
        }
    }
    if (!best)
        return NULL;
    /* As a file, it may be in a dialect, or go to the implementation that the problem prefers. */
    AUTO_FREE char *filename = xasprintf("solution%s", best->extensions[0]);
    const struct language *exact = of_file(grader, filename, text);
    /* By its #! line alone, Perl would be a script, and get no allowance. */
    const struct source_file file = {filename, (char *)text, strlen(text)};
    if (!exact || (language_is_script(exact) && language_runs_script(best, &file)))
        return best;
    return exact;
}

void serve_guess(struct api_request *request)
{
    AUTO_SERVED struct served *served = request_problem(request, request->segment);
    if (!served)
        return;
    AUTO_JSON json_t *body =
        request_body(request, (const char *const[]){"filename", "source", NULL});
    const char *filename = NULL;
    struct bytes source = {"", 0};
    if (!body || !body_text(request, body, "filename", &filename) ||
        !body_bytes(request, body, "source", &source))
        return;
    AUTO_FREE char *text = xmemdup(source.data, MIN(source.size, MAX_READ_BYTES));
    const struct language *language = filename
                                          ? of_file(served->grader, path_basename(filename), text)
                                          : of_text(served->grader, text);
    exchange_json(request->exchange, MHD_HTTP_OK,
                  json_pack("{s:o}", "language", json_text(language ? language->id : NULL)));
}
