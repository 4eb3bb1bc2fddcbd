/* Puts a mismatch into words. */
#pragma once

#include "compare/compare.h"
#include "compare/reader.h"

enum mismatch_kind {
    MISMATCH_TOKEN,   /* at the starts of two tokens */
    MISMATCH_LINE,    /* within two lines, whose trailing blanks do not count */
    MISMATCH_SURPLUS, /* one file has ended, and the other has lines left */
    MISMATCH_BYTE,    /* anywhere, and every byte counts */
};

struct mismatch {
    enum mismatch_kind kind;
    int64_t expected_offset, actual_offset;
    int64_t shared; /* how many bytes two tokens agree in before they differ */
    /* Which of the tokens were read as numbers: neither, only the expected one, or both. */
    enum { NUMBERS_NONE, NUMBERS_EXPECTED, NUMBERS_BOTH } numbers;
    double distance; /* between two numbers */
};

/* Fills all of *difference, and moves the readers to no particular place. */
void describe_mismatch(const struct mismatch *mismatch, struct reader *expected,
                       struct reader *actual, struct difference *difference);
