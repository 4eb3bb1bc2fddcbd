/* The arguments and the result of a function, in their three forms: the text of tests and whole
 * programs, the drivers' encoding, and literals such as [1,2] for problem files and messages. */
#pragma once

#include "base/buffer.h"
#include "input/signature.h"

enum { CALL_MAX_NODES = 1000000 }; /* of one list or tree */

/* Appends what a driver is given for a test's input. What follows the last value is not looked at.
 * A failure is FAULT_REQUEST and reads "line L, column C: CAUSE". */
bool call_read_arguments(const struct signature *signature, const struct buffer *text,
                         struct buffer *encoded, struct error *err);
/* Appends the result that an answer stands for. False if it is not of the function's type. */
bool call_read_result(const struct signature *signature, const struct buffer *text,
                      struct buffer *encoded);

enum call_outcome {
    CALL_RETURNED,
    /* A part is not of the declared type, and is written as its language prints it. */
    CALL_MISSHAPEN, /* it stands for an array, a row, a list or a tree */
    CALL_FOREIGN,   /* it stands for an item */
    CALL_ENDLESS,
    CALL_GARBLED,
    CALL_TOO_LONG,
};

/* Appends the text of what a driver wrote, which may be any bytes at all. */
enum call_outcome call_write_result(const struct signature *signature, const struct buffer *encoded,
                                    size_t max_bytes, struct buffer *text);

/* These append one printable line, such as f([1,2], "a"), and say whether they had to shorten it.
 */
bool call_show_arguments(const struct signature *signature, const struct buffer *encoded,
                         struct buffer *out);
bool call_show_result(const struct signature *signature, const struct buffer *encoded,
                      struct buffer *out);

/* These append the input for a test's `args`, and the answer for its `returns`. */
bool call_input_of(const struct signature *signature, const struct yaml_node *args,
                   struct buffer *text, struct error *err);
bool call_answer_of(const struct signature *signature, const struct yaml_node *returns,
                    struct buffer *text, struct error *err);
/* Appends the input for arguments that a user has typed as in `args`, between commas or on lines of
 * their own. A failure is FAULT_REQUEST. */
bool call_input_of_typed(const struct signature *signature, const struct buffer *typed,
                         struct buffer *text, struct error *err);
