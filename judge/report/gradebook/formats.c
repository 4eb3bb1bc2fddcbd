#include "report/gradebook/formats.h"

#include <string.h>

static const struct {
    const char *name;
    grades_writer *write;
} formats[] = {
    {"csv", grades_write_csv},     {"table", grades_write_table}, {"json", grades_write_json},
    {"junit", grades_write_junit}, {"html", grades_write_html},
};

grades_writer *grades_format_find(const char *name, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(formats[i].name, name) == 0)
            return formats[i].write;
    error_format(err, FAULT_REQUEST, 0, "\"%.64s\" is not one of the formats " GRADES_FORMAT_NAMES,
                 name);
    return NULL;
}
