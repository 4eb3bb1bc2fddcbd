/* The built-in comparisons. They stream both files, in constant memory. Only `prompts` holds them
 * whole, and only once it has found that their tokens differ. */
#pragma once

#include "base/buffer.h"
#include "base/hash.h"

#include <stdint.h>

enum compare_mode { COMPARE_TOKENS, COMPARE_LINES, COMPARE_EXACT, COMPARE_FLOATS, COMPARE_PROMPTS };

extern const char *const compare_mode_names[]; /* by mode; NULL-ended */

/* Zeroed, it compares tokens exactly. */
struct comparison {
    enum compare_mode mode;
    bool ignore_case;     /* of ASCII letters */
    bool space_sensitive; /* tokens and floats: each run of whitespace must match too */
    /* tokens: each run of whitespace must be equally wide in both files. A line feed counts as one
     * space, and blanks at the end of a line or of the file do not count. */
    bool gap_sensitive;
    /* Lines count since they are a function's rows or strings. With floats, each run of whitespace
     * must then hold as many line feeds in both files. */
    bool of_values;
    /* floats and prompts: a number within either tolerance matches. A negative one is not used. */
    double absolute_tolerance, relative_tolerance;
    bool hex_floats; /* floats: 0x1p-3 is a number too, as it is to scanf */
};

#define COMPARE_DEFAULT_TOLERANCE 1e-6

/* Text here is valid UTF-8 with invisible characters spelled out. */
struct difference {
    bool found;
    int64_t line, column;                   /* in the actual output, from 1 */
    int64_t expected_offset, actual_offset; /* in bytes */
    char message[512];                      /* such as: line 3, column 1: expected "7", got "8" */
    char expected_line[512]; /* the lines that differ, cut to around the difference */
    char actual_line[512];
};

/* Both are regular files, read from their start without moving their offsets. False if one cannot
 * be read. */
bool compare_files(const struct comparison *comparison, int expected_fd, int actual_fd,
                   struct difference *difference, struct error *err);
/* compare_files where only a match matters. A file that cannot be read does not match. */
bool compare_matches(const struct comparison *comparison, int expected_fd, int actual_fd);
/* Whether the mode may compare numbers by a tolerance. */
bool comparison_takes_tolerance(const struct comparison *comparison);
/* The same comparison with prompts ignored, or with them counted. */
struct comparison comparison_ignoring_prompts(const struct comparison *comparison);
struct comparison comparison_counting_prompts(const struct comparison *comparison);
/* The same comparison without what `of_values` added to it. */
struct comparison comparison_of_text(const struct comparison *comparison);
/* Reads the name of a mode. "floats" and "prompts" may be followed by ":TOLERANCE". */
bool comparison_parse(const char *text, struct comparison *comparison, struct error *err);
/* Applies the ICPC default validator's flags (NULL-ended, or NULL) to *comparison. A later flag
 * overrides an earlier one. With no flags, that validator is {.ignore_case = true}. */
bool comparison_apply_icpc_flags(const char *const *flags, struct comparison *comparison,
                                 struct error *err);
/* Appends a phrase for people, such as "tokens, in any letter case". */
void comparison_describe(const struct comparison *comparison, struct buffer *out);
void comparison_hash(const struct comparison *comparison, struct hash *hash);
