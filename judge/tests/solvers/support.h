/* What the solvers' suites share. */
#pragma once

#include "common/reader.h"
#include "tests/suite.h"

#include <stdint.h>
#include <string.h>
#include <sys/param.h>

struct answered_input {
    const char *input;
    int answer;
};

struct refused_input {
    const char *input, *error;
};

/* A number from min to max; the same state gives the same series. */
static inline int draw(uint64_t *state, int min, int max)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return min + (int)((*state >> 33) % (uint64_t)(max - min + 1));
}

static inline void close_reader(struct reader *reader)
{
    fclose(reader->file);
}

#define AUTO_READER __attribute__((cleanup(close_reader)))

static inline struct reader read_bytes(const char *bytes, size_t size)
{
    struct reader reader;
    FILE *file = fmemopen((void *)bytes, size, "r");
    ck_assert_ptr_nonnull(file);
    ck_assert(reader_start(&reader, file));
    return reader;
}

static inline struct reader read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}
