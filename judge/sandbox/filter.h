/* The system call filter that programs run under. */
#pragma once

#include "base/buffer.h"
#include "sandbox/isolation.h"

/* The compiled seccomp program, built once and kept for the life of the process. Thread-safe. */
const struct buffer *filter_program(const struct isolation *isolation, bool processes,
                                    struct error *err);
/* Writes the name of a forbidden system call, for a message. */
void filter_describe(uint32_t arch, int call, char *text, size_t size);
