#include "language/function.h"

#include "language/driver/driver.h"

#include <string.h>

static bool has_function_style(const struct language *language, const struct signature *signature)
{
    return signature && language->recipe->driver.file_count > 0;
}

char *function_declaration(const struct language *language, const struct signature *signature)
{
    if (!has_function_style(language, signature))
        return NULL;
    return driver_render(language->recipe, signature, language->recipe->driver.declaration);
}

char *function_starter(const struct language *language, const struct signature *signature)
{
    if (!has_function_style(language, signature))
        return NULL;
    return driver_render(language->recipe, signature, language->recipe->driver.starter);
}

bool function_is_defined(const struct language *language, const struct signature *signature,
                         const char *text)
{
    return has_function_style(language, signature) &&
           driver_need(language->recipe, signature, text) != DRIVER_NO_FUNCTION;
}

bool function_is_missing(const struct language *language, const struct signature *signature,
                         const struct source *source)
{
    if (!has_function_style(language, signature))
        return false;
    for (size_t i = 0; i < source->count; i++) {
        const struct source_file *file = &source->files[i];
        if (memchr(file->data, '\0', file->size))
            return false; /* such as UTF-16, in which no pattern would be found */
        if (driver_need(language->recipe, signature, file->data) != DRIVER_NO_FUNCTION)
            return false;
        if (driver_reads_input(language->recipe, file->data))
            return false;
    }
    return true;
}
