#include "server/judge0/settings.h"

#include "base/strlist.h"
#include "base/text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct judge0_setting judge0_settings[] = {
    {"number_of_runs", SETTING_INTEGER, 1, 1, 20},
    {"cpu_time_limit", SETTING_SECONDS, 5, 0, 15},
    {"cpu_extra_time", SETTING_SECONDS, 1, 0, 5},
    {"wall_time_limit", SETTING_SECONDS, 10, 1, 20},
    {"memory_limit", SETTING_INTEGER, 128000, 2048, 512000},
    {"stack_limit", SETTING_INTEGER, 64000, 0, 128000},
    {"max_processes_and_or_threads", SETTING_INTEGER, 60, 1, 120},
    {"max_file_size", SETTING_INTEGER, 1024, 0, 4096},
    {"redirect_stderr_to_stdout", SETTING_FLAG},
    /* Clients set these two to do without cgroups. They change nothing here: a limit on all
     * processes together also holds each one within it. */
    {"enable_per_process_and_thread_time_limit", SETTING_GUARDED},
    {"enable_per_process_and_thread_memory_limit", SETTING_GUARDED},
    {"enable_network", SETTING_GUARDED, .refusal = "enabling network is not allowed"},
    {"compiler_options", SETTING_TEXT, .max = 512},
    {"command_line_arguments", SETTING_TEXT, .max = 512},
    {"callback_url", SETTING_TEXT, .max = 2048},
    {0},
};

struct judge0_setting *settings_with_maxima(int64_t time_ms, int64_t memory_bytes)
{
    enum { WALL_MARGIN_S = 5 }; /* as between Judge0's own maxima */
    struct judge0_setting *table = (void *)xmemdup(judge0_settings, sizeof judge0_settings);
    for (struct judge0_setting *each = table; each->name; each++) {
        if (strcmp(each->name, "cpu_time_limit") == 0)
            each->max = (double)time_ms / 1000;
        else if (strcmp(each->name, "wall_time_limit") == 0)
            each->max = (double)time_ms / 1000 + WALL_MARGIN_S;
        else if (strcmp(each->name, "memory_limit") == 0 && memory_bytes > 0)
            each->max = floor((double)memory_bytes / KIB);
        each->min = fmin(each->min, each->max);
        each->preset = fmin(each->preset, each->max);
    }
    return table;
}

void field_error(json_t *errors, const char *field, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    AUTO_FREE char *reason = xvasprintf(format, values);
    va_end(values);
    if (!json_object_get(errors, field))
        json_object_set_new(errors, field, json_array());
    json_array_append_new(json_object_get(errors, field), json_text(reason));
}

bool setting_number(const json_t *value, double *number)
{
    *number = json_number_value(value);
    if (!json_is_string(value))
        return json_is_number(value);
    const char *text = json_string_value(value);
    char *end = NULL;
    *number = strtod(text, &end);
    if (end == text || !isfinite(*number))
        return false;
    return end + strspn(end, " \t\r\n") == text + json_string_length(value);
}

bool setting_is_blank(const json_t *value)
{
    return !value || json_is_null(value) || (json_is_string(value) && !json_string_length(value));
}

static json_t *read_number(const struct judge0_setting *setting, const json_t *value,
                           json_t *errors)
{
    double number = setting->preset;
    if (!setting_is_blank(value) && !setting_number(value, &number))
        field_error(errors, setting->name, "is not a number");
    else if (number < setting->min)
        field_error(errors, setting->name, "must be greater than or equal to %.15g", setting->min);
    else if (number > setting->max)
        field_error(errors, setting->name, "must be less than or equal to %.15g", setting->max);
    else
        return setting->type == SETTING_SECONDS ? json_real(number)
                                                : json_integer((json_int_t)number);
    return json_null();
}

/* As in Judge0, whatever is not a way to write "false" is true. */
static bool read_flag(const json_t *value)
{
    static const char *const falsehoods[] = {"0", "f", "false", "off", NULL};
    if (setting_is_blank(value) || json_is_false(value))
        return false;
    if (!json_is_string(value))
        return !json_is_number(value) || json_number_value(value) != 0;
    AUTO_FREE char *word = text_fold(json_string_value(value));
    return !vector_contains(falsehoods, word);
}

static json_t *read_text(const struct judge0_setting *setting, const json_t *value, json_t *errors)
{
    if (setting_is_blank(value))
        return json_null();
    if (json_is_number(value))
        return json_sprintf("%.15g", json_number_value(value));
    const char *text = json_string_value(value);
    size_t size = json_string_length(value), characters = 0;
    for (size_t i = 0; i < size; i++)
        characters += !utf8_is_continuation(text[i]);
    if (!text)
        field_error(errors, setting->name, "must be a string");
    else if (characters > (size_t)setting->max)
        field_error(errors, setting->name, "is too long (maximum is %g characters)", setting->max);
    else if (strlen(text) < size || !text_is_utf8(text, size))
        field_error(errors, setting->name, "must be UTF-8 text without a NUL");
    else
        return json_string(text);
    return json_null();
}

static json_t *read_setting(const struct judge0_setting *setting, const json_t *value,
                            json_t *errors)
{
    if (setting->type == SETTING_SECONDS || setting->type == SETTING_INTEGER)
        return read_number(setting, value, errors);
    if (setting->type == SETTING_TEXT)
        return read_text(setting, value, errors);
    bool flag = read_flag(value);
    if (flag && setting->refusal)
        field_error(errors, setting->name, "%s", setting->refusal);
    return json_boolean(flag);
}

json_t *settings_from_fields(const struct judge0_setting *table, const json_t *fields,
                             json_t *errors)
{
    json_t *settings = json_object();
    for (const struct judge0_setting *each = table; each->name; each++)
        json_object_set_new(settings, each->name,
                            read_setting(each, json_object_get(fields, each->name), errors));
    return settings;
}
