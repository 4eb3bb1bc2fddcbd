/* From the encoding to text. For this folder only. */
#pragma once

#include "input/call/encoding.h"

/* Appends one value of an input as its layout has it, without a line feed at the end. False if
 * it takes no line at all, as a table without rows. */
bool write_input_value(const struct signature *signature, const struct signature_value *value,
                       struct bytes encoded, struct buffer *out);
/* Whether each string of the result has a line to itself. */
bool write_result_as_lines(const struct signature *signature);
/* Appends a string in double quotes, with JSON's escapes. */
void write_quoted(struct bytes text, struct buffer *out);
/* Appends the shortest decimal that reads back as the number. */
void write_double(double number, struct buffer *out);
/* The bytes of a string or char, or the word of any other item but a double. A char is put in
 * `room`. */
struct bytes write_spelling(const struct piece *piece, enum value_type type, char room[4]);
