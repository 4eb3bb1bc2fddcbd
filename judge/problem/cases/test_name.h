/* What the path of a file within a folder of tests says about it. */
#pragma once

#include "base/memory.h"

enum test_role {
    TEST_ROLE_OTHER,    /* no test data, such as a source or a picture */
    TEST_ROLE_UNSTATED, /* may be an input, as 01 is beside 01.a */
    TEST_ROLE_INPUT,
    TEST_ROLE_ANSWER,
};

enum test_key {
    /* Equal for paths that differ only in the word that states their role: 1.in and 1.ans. */
    TEST_KEY_STRICT,
    /* Also blind to all other such words, letter case, punctuation and leading zeros:
     * input/Input01.txt and output/output_1.txt. */
    TEST_KEY_LOOSE,
    TEST_KEY_COUNT
};

struct test_name {
    enum test_role role;
    int rank; /* of several answers to one input, the lowest is the likeliest to be right */
    const char *keys[TEST_KEY_COUNT];
    const char *name; /* of the test: "secret/3" for secret/input3.txt; may be empty */
};

/* `path` is relative to the folder. The strings live in the arena. */
struct test_name test_name_parse(const char *path, struct arena *arena);
/* Whether a test of this name is public: some part of it starts with "sample" or "example", and
 * none with "secret" or "hidden". */
bool test_name_is_sample(const char *name);
