#include "grade/text_hint.h"

#include "base/files/file.h"
#include "base/text/encoding.h"
#include "problem/cases/test_data.h"

#include <string.h>

static bool is_text(const struct source_file *file)
{
    return encoding_has_wide_bom(file->data, file->size) || strlen(file->data) == file->size;
}

/* A project's data files reach the program as they are. */
static bool is_compiled(const struct source *source, const struct source_file *file,
                        const struct language *language)
{
    if (source->count == 1 || language_is_header(file->name))
        return true;
    return language_lists_extension(language, path_extension(file->name));
}

char *text_hint(const struct problem *problem, const struct source *source,
                const struct language *language, const struct test_case *failed)
{
    struct decoder decoder = {.encoding = problem->encoding};
    for (size_t i = 0; i < source->count && !language_is_binary(language); i++) {
        const struct source_file *file = &source->files[i];
        AUTO_BUFFER struct buffer text = {0};
        if (is_text(file) && is_compiled(source, file, language))
            decoder_source(&decoder, file->name, file->data, file->size, &text);
    }
    if (*decoder.warning)
        return xstrdup(decoder.warning);
    return failed ? test_data_warning(problem, failed) : NULL;
}
