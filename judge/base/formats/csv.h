/* CSV that spreadsheets open correctly: UTF-8 with a BOM, commas, CRLF, and no cell that runs as a
 * formula. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* Rows gather in `text`, which the caller frees and may empty between rows. */
struct csv {
    struct buffer text;
    bool in_row;
};

/* A document that holds only the BOM, without which Excel reads it in the local code page. */
struct csv csv_begin(void);
/* NULL gives an empty cell. Ill-formed bytes become U+FFFD, and an apostrophe goes before whatever
 * a spreadsheet would take for a formula. */
void csv_text(struct csv *csv, const char *text);
void csv_integer(struct csv *csv, int64_t number);
void csv_number(struct csv *csv, double number); /* to four decimals; empty unless finite */
void csv_end_row(struct csv *csv);
void csv_release(struct csv *csv);
#define AUTO_CSV SCOPED(csv_release)
