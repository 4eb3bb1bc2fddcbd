#include "report/feedback/file_names.h"

#include "base/formats/json.h"
#include "base/hash.h"
#include "base/text/text.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_STEM_BYTES = 120, DIGEST_DIGITS = 12 };

static bool is_safe(unsigned code_point, bool first)
{
    /* A leading dot hides a file, and a leading hyphen makes it an option. */
    if (code_point < 0x80)
        return isalnum((int)code_point) || (!first && strchr(" _-.,()@+", (int)code_point));
    /* The categories of letters, marks and numbers are consecutive. */
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

/* Windows takes these for devices, whatever extension follows. */
static bool is_device_name(const char *stem)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    size_t length = strcspn(stem, ". ");
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (length == 3 && strncasecmp(stem, devices[i], 3) == 0)
            return true;
    bool is_port = strncasecmp(stem, "com", 3) == 0 || strncasecmp(stem, "lpt", 3) == 0;
    return is_port && length == 4 && isdigit((unsigned char)stem[3]);
}

static char *safe_stem(const char *submitter)
{
    AUTO_BUFFER struct buffer stem = {0};
    if (!*submitter || is_device_name(submitter))
        buffer_putc(&stem, '_');
    size_t size = strlen(submitter);
    for (size_t at = 0; at < size && stem.size < MAX_STEM_BYTES;) {
        unsigned code_point = 0;
        size_t length = utf8_next(submitter + at, size - at, &code_point);
        if (length > 0 && is_safe(code_point, at == 0))
            buffer_append(&stem, submitter + at, length);
        else
            buffer_putc(&stem, '_');
        at += length > 0 ? length : 1;
    }
    return buffer_take(&stem);
}

void feedback_file_names(const struct strlist *submitters, struct strlist *names)
{
    AUTO_STRLIST struct strlist stems = {0};
    AUTO_STRLIST struct strlist keys = {0};
    AUTO_JSON json_t *uses = json_object(); /* how many stems have each key */
    for (size_t i = 0; i < submitters->count; i++) {
        AUTO_FREE char *stem = safe_stem(submitters->items[i]);
        AUTO_FREE char *key = text_fold(stem);
        json_object_set_new(uses, key, json_integer(json_get_integer(uses, key) + 1));
        strlist_add(&stems, stem);
        strlist_add(&keys, key);
    }
    /* No stem has a "~", so a name with a digest cannot be another submitter's plain one. */
    for (size_t i = 0; i < submitters->count; i++) {
        const char *submitter = submitters->items[i], *stem = stems.items[i];
        if (strcmp(stem, submitter) == 0 && json_get_integer(uses, keys.items[i]) == 1)
            strlist_addf(names, "%s" FEEDBACK_EXTENSION, stem);
        else
            strlist_addf(names, "%s~%.*s" FEEDBACK_EXTENSION, stem, DIGEST_DIGITS,
                         digest_of(submitter, strlen(submitter)).hex);
    }
}
