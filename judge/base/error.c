#include "base/error.h"

#include <bsd/string.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(struct error *err, const char *text)
{
    strlcat(err->message, ": ", sizeof err->message);
    strlcat(err->message, text, sizeof err->message);
}

void error_format(struct error *err, enum fault fault, int errnum, const char *format, ...)
{
    struct error made = {.fault = fault}; /* the arguments may point into *err */
    va_list values;
    va_start(values, format);
    vsnprintf(made.message, sizeof made.message, format, values);
    va_end(values);
    if (errnum != 0) {
        char text[128];
        append(&made, strerror_r(errnum, text, sizeof text));
    }
    *err = made;
}

void error_prepend(struct error *err, const char *format, ...)
{
    struct error made = {.fault = err->fault};
    va_list values;
    va_start(values, format);
    vsnprintf(made.message, sizeof made.message, format, values);
    va_end(values);
    append(&made, err->message);
    *err = made;
}
