/* The one encoding in which drivers get arguments and give results, and in which the judge holds
 * them. docs/language-table.md describes it. For this folder only. */
#pragma once

#include "base/buffer.h"
#include "input/call/call.h"
#include "model/request.h"

/* Appends an item given as text. False if it is not of the type. An item of a list or tree is an
 * int, and a string is any bytes. */
bool encode_item(enum value_type type, struct bytes text, struct buffer *out);
/* What encode_item takes, as in "expected ...". */
const char *encode_wanted(enum value_type type);
void encode_count(size_t count, struct buffer *out);

/* The items of one array, list or tree, which must wait for their count. Start it with its type. */
struct row_encoder {
    enum value_type type;
    struct buffer items;
    size_t count;
    size_t nodes, pending_nulls; /* of a tree */
};

/* Each gives NULL, or what was expected instead. */
const char *row_add(struct row_encoder *row, struct bytes text);
const char *row_add_null(struct row_encoder *row);
void row_finish(const struct row_encoder *row, struct buffer *out);
void row_free(struct row_encoder *row);

enum piece_kind {
    PIECE_VALUE,
    PIECE_NULL,    /* a missing child */
    PIECE_FOREIGN, /* not of the declared type; its text is how its language prints it */
    PIECE_ENDLESS, /* a list or tree that has a cycle */
    PIECE_GARBLED,
};

struct piece {
    enum piece_kind kind;
    struct bytes text; /* a string's bytes, or else the word */
    size_t count;      /* a count, a bool or the code of a char */
    double number;     /* a double */
};

/* These take the next piece off the front of `rest`, which may be any bytes at all. */
struct piece decode_count(struct bytes *rest);
struct piece decode_item(struct bytes *rest, enum value_type type);

bool bytes_are(struct bytes bytes, const char *text);
