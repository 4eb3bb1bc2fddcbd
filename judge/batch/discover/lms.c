#include "batch/discover/lms.h"

#include "base/text/text.h"

#include <ctype.h>
#include <string.h>

static char *copy(struct arena *arena, const char *start, const char *end)
{
    return arena_memdup(arena, start, (size_t)(end - start));
}

static struct lms_name parse_moodle(const char *name, struct arena *arena)
{
    static const char infix[] = "_assignsubmission_";
    const char *end = strcasestr(name, infix);
    if (!end || end == name)
        return (struct lms_name){0};
    const char *id = end;
    while (id > name && isdigit((unsigned char)id[-1]))
        id--;
    bool has_id = id < end && id - name > 1 && id[-1] == '_'; /* the default group has none */
    const char *plugin_end = strchrnul(end + strlen(infix), '_');
    return (struct lms_name){
        .lms = LMS_MOODLE,
        .person = copy(arena, name, has_id ? id - 1 : end),
        .id = has_id ? copy(arena, id, end) : "",
        .file = arena_strdup(arena, *plugin_end ? plugin_end + 1 : ""),
    };
}

/* What follows "_DIGITS", if an underscore does; otherwise NULL. */
static const char *after_number(const char *text)
{
    size_t digits = *text == '_' ? strspn(text + 1, "0123456789") : 0;
    if (digits == 0 || text[1 + digits] != '_')
        return NULL;
    return text + 1 + digits;
}

static struct lms_name parse_canvas(const char *name, struct arena *arena)
{
    if (text_starts_with(name, "LATE_anon_"))
        name += strlen("LATE_");
    bool anonymous = text_starts_with(name, "anon_");
    for (const char *id = strchr(name, '_'); id; id = strchr(id + 1, '_')) {
        const char *upload = anonymous ? strchr(id + 1, '_') : after_number(id);
        const char *file = upload ? after_number(upload) : NULL;
        if (!file || !file[1] || id == name)
            continue;
        size_t late = strlen("_LATE");
        bool is_late = (size_t)(id - name) > late && strncasecmp(id - late, "_LATE", late) == 0;
        return (struct lms_name){
            .lms = LMS_CANVAS,
            .person = copy(arena, name, is_late ? id - late : id),
            .id = copy(arena, id + 1, upload),
            .file = arena_strdup(arena, file + 1),
        };
    }
    return (struct lms_name){0};
}

struct lms_name lms_parse(const char *name, struct arena *arena)
{
    struct lms_name moodle = parse_moodle(name, arena);
    return moodle.lms ? moodle : parse_canvas(name, arena);
}
