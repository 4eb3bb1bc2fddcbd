/* What a run on one input found, and its JSON document. */
#pragma once

#include "base/formats/json.h"
#include "model/result.h"

enum run_limit {
    LIMIT_NONE,
    LIMIT_TIME,
    LIMIT_WALL,
    LIMIT_MEMORY,
    LIMIT_OUTPUT,
    LIMIT_FILES,
    LIMIT_THREADS,
};

/* It owns its strings, which may be NULL. */
struct run_result {
    char *problem; /* NULL if there was none */
    char *language;
    enum verdict verdict;
    char *message;       /* more about the verdict */
    char *judge_message; /* as in struct test_result */
    char *hint;          /* as in struct result */
    char *compile_output;
    int64_t time_ms, wall_ms, memory_kib;
    struct program_end end;
    enum run_limit exceeded;
    struct diagnosis diagnosis;

    struct buffer input; /* only of a run on a test; otherwise its data is NULL */
    struct buffer output, stderr_text;
    struct buffer expected; /* the reference's answer; its data is NULL if there is none */
    bool truncated;         /* the output or the answer was cut at RUN_EXCERPT_BYTES */
    bool whole_output;      /* as requested: its document then keeps bytes that are not text */
    /* The output was judged. Otherwise AC means only that the program ended well. */
    bool checked;
    /* Why the problem does not accept the input. The program was run on it all the same. */
    char *input_error;
    /* Unless it is a function, and the input does not hold its arguments. There is no verdict then.
     */
    bool not_called;
};

void run_result_free(struct run_result *result);

json_t *run_result_to_json(const struct run_result *result);
/* False if the document is not one of ours. Unknown fields are ignored. */
bool run_result_from_json(const json_t *document, struct run_result *result);
