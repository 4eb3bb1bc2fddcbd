/* An error says whose fault it is and what to fix. Front ends map the fault to a status. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

enum fault {
    FAULT_REQUEST, /* bad usage, or a bad file from the user */
    FAULT_PROBLEM, /* a problem file or package that cannot be loaded */
    FAULT_JUDGE,   /* the judge, its host, or a problem's own program failed */
};

struct error {
    enum fault fault;
    char message[1024]; /* fit to show to a person, once escaped for where it goes */
};

void error_format(struct error *err, enum fault fault, int errnum, const char *format, ...)
    PRINTF_LIKE(4, 5);
void error_prepend(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_false(void)
{
    return false;
}

/* Each fills *err and yields false, so that `return error_set(...)` reads well. They are macros so
 * that static analysis sees the false. */
#define error_set(err, fault, ...) (error_format(err, fault, 0, __VA_ARGS__), error_false())
/* Appends ": " and the text of errno. Needs <errno.h>. */
#define error_errno(err, fault, ...) (error_format(err, fault, errno, __VA_ARGS__), error_false())
/* Puts "CONTEXT: " before the message already there. */
#define error_wrap(err, ...) (error_prepend(err, __VA_ARGS__), error_false())
