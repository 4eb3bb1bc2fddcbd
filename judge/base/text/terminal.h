/* Colour, progress and diagnostics. Colour and progress appear only on a terminal; NO_COLOR turns
 * colour off and TERM=dumb both. */
#pragma once

#include "base/error.h"

#include <stdio.h>

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD, STYLE_WARN, STYLE_ODD };

/* The escape sequence that selects the style on this stream, or "". */
const char *terminal_style(FILE *stream, enum style style);
/* Writes text that someone else chose, escaped so that it cannot drive the terminal. */
void terminal_puts(FILE *stream, const char *text);

/* Replaces the one-line status on stderr. Thread-safe; redraws at most 20 times a second. */
void terminal_progress(const char *format, ...) PRINTF_LIKE(1, 2);
void terminal_progress_clear(void);
/* Writes "PROGRAM: MESSAGE" to stderr, escaped, clearing any status first. Thread-safe. */
void terminal_note(const char *format, ...) PRINTF_LIKE(1, 2);
