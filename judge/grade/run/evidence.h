/* The excerpts that explain a failure. Returned strings are the caller's to free. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Some lines of a file around the one that holds `offset`, saying how much is left out. */
char *excerpt_of_file(int fd, int64_t offset);
/* The start and the end of what a program wrote to stderr; NULL if it wrote nothing. */
char *excerpt_of_log(const char *data, size_t size);
