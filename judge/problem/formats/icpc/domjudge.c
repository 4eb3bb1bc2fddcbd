/* DOMjudge's additions: domjudge-problem.ini and .timelimit. */
#include "problem/formats/icpc/package.h"

#include "base/files/file.h"
#include "base/text/text.h"
#include "base/text/units.h"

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
    /* No-break spaces come with text that was copied from a page. */
    for (char *at = text->data; at && (at = strstr(at, "\u00a0"));)
        at[0] = at[1] = ' ';
    return true;
}

/* A # is a comment only between blanks, since a name may hold one, as "C#" and "Task #1" do. */
static bool starts_comment(const char *at)
{
    return isblank((unsigned char)at[0]) && (at[1] == ';' || (at[1] == '#' && at[2] == ' '));
}

/* Without the blanks and quotes around it, and any comment after it. */
static char *trimmed(const char *text, size_t size)
{
    for (; size > 0 && isspace((unsigned char)*text); size--)
        text++;
    const char *quote =
        size >= 2 && strchr("'\"", *text) ? memrchr(text + 1, *text, size - 1) : NULL;
    if (quote)
        return xmemdup(text + 1, (size_t)(quote - text - 1));
    size_t length = 0;
    while (length < size && !starts_comment(text + length))
        length++;
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    return xmemdup(text, length);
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
    if (strcasecmp(key, "timelimit") == 0)
        return take_time_limit(problem, place, value, err);
    if (strcasecmp(key, "name") == 0 && *value && problem->title == problem->id)
        problem->title = arena_strdup(&problem->arena, value);
    if (*value &&
        (strcasecmp(key, "special_run") == 0 || strcasecmp(key, "special_compare") == 0) &&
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
        const char *end = line + strcspn(line, "\r\n"),
                   *equals = memchr(line, '=', (size_t)(end - line));
        if (equals) {
            AUTO_FREE char *key = trimmed(line, (size_t)(equals - line));
            AUTO_FREE char *value = trimmed(equals + 1, (size_t)(end - equals - 1));
            AUTO_FREE char *place = xasprintf("%s:%u", path, number);
            if (!read_setting(package, place, key, value, err))
                return false;
        }
        line = end + (*end == '\r');
        line += *line == '\n';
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
