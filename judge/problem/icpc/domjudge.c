/* DOMjudge's additions: domjudge-problem.ini and .timelimit. */
#include "problem/icpc/package.h"

#include "base/file.h"
#include "base/text.h"
#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_text(const char *path, struct buffer *text, struct error *err)
{
    AUTO_BUFFER struct buffer raw = {0};
    if (!file_read(path, 64 * KIB, &raw, err))
        return false;
    text_decode(buffer_text(&raw), raw.size, text);
    return true;
}

/* Without the blanks and quotes around it. */
static char *trimmed(const char *text, size_t size)
{
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    const char *quote =
        size >= 2 && strchr("'\"", *text) ? memrchr(text + 1, *text, size - 1) : NULL;
    return quote ? xmemdup(text + 1, (size_t)(quote - text - 1)) : xmemdup(text, size);
}

/* An earlier source of the limit wins. */
static bool take_time_limit(struct problem *problem, const char *place, const char *text,
                            struct error *err)
{
    char *end;
    double ms = round(strtod(text, &end) * 1000);
    end += strspn(end, " \t\r\n");
    if ((*end && *end != ';') || !(ms >= 1 && ms <= FOREIGN_MAX_MS))
        return error_set(err, FAULT_PROBLEM,
                         "%s: expected a time limit in seconds, such as 2.5, not \"%.40s\"", place,
                         text);
    if (problem->limits.time_ms == 0)
        problem->limits.time_ms = (int64_t)ms;
    else if (problem->limits.time_ms != (int64_t)ms)
        problem_warn(problem, "%s: this time limit is not used: the package also states %s", place,
                     units_duration(problem->limits.time_ms).text);
    return true;
}

static bool read_setting(struct package *package, const char *place, const char *key,
                         const char *value, struct error *err)
{
    struct problem *problem = package->problem;
    if (strcmp(key, "timelimit") == 0)
        return take_time_limit(problem, place, value, err);
    if (strcmp(key, "name") == 0 && *value && problem->title == problem->id)
        problem->title = arena_strdup(&problem->arena, value);
    if (*value && vector_contains(WORDS("special_run", "special_compare"), key) &&
        !package->custom_validation && !icpc_find(package, "output_validator"))
        return error_set(err, FAULT_PROBLEM,
                         "%s: %s is not supported: it names a program on a DOMjudge server; put "
                         "that in the package as its output validator",
                         place, key);
    return true;
}

static bool read_ini(struct package *package, const char *path, struct error *err)
{
    AUTO_BUFFER struct buffer text = {0};
    if (!read_text(path, &text, err))
        return false;
    const char *line = buffer_text(&text);
    for (unsigned number = 1; *line; number++) {
        const char *end = strchrnul(line, '\n'), *equals = memchr(line, '=', (size_t)(end - line));
        if (equals) {
            AUTO_FREE char *key = trimmed(line, (size_t)(equals - line));
            AUTO_FREE char *value = trimmed(equals + 1, (size_t)(end - equals - 1));
            AUTO_FREE char *place = xasprintf("%s:%u", path, number);
            if (!read_setting(package, place, key, value, err))
                return false;
        }
        line = end + (*end == '\n');
    }
    return true;
}

bool icpc_read_domjudge(struct package *package, struct error *err)
{
    const char *ini = icpc_find(package, "domjudge-problem.ini");
    const char *limit = icpc_find(package, ".timelimit");
    AUTO_BUFFER struct buffer text = {0};
    if ((ini && !read_ini(package, ini, err)) || (limit && !read_text(limit, &text, err)))
        return false;
    AUTO_FREE char *seconds = trimmed(buffer_text(&text), text.size);
    return !limit || take_time_limit(package->problem, limit, seconds, err);
}
